# ttt_firmware(NAME SOURCE...) builds firmware/NAME.hex for the Arduino Uno from the sources and the shared link code,
# along with the program, and installs it where `ttt flash NAME` finds it. Keep the files that only an AVR can compile
# in a folder named firmware: scripts/lint knows them by that.

find_program(TTT_AVR_CXX avr-g++ REQUIRED)
find_program(TTT_AVR_OBJCOPY avr-objcopy REQUIRED)
add_custom_target(ttt_firmware ALL)

function(ttt_firmware name)
  set(flags -mmcu=atmega328p -DF_CPU=16000000UL -std=gnu++14 -Os -flto -Wall -Wextra -Wshadow -fno-exceptions -fno-rtti
            -fno-threadsafe-statics -ffunction-sections -fdata-sections)
  # The link fails if the code would reach the bootloader, or the data leave less than 512 bytes for the stack.
  set(limits -Wl,--defsym=__TEXT_REGION_LENGTH__=32256,--defsym=__DATA_REGION_ORIGIN__=0x800100
             -Wl,--defsym=__DATA_REGION_LENGTH__=1536)
  set(hal ${PROJECT_SOURCE_DIR}/hal)
  set(stem ${PROJECT_BINARY_DIR}/firmware/${name})
  file(MAKE_DIRECTORY ${stem}.dir)

  set(objects)
  foreach(source ${ARGN} ${hal}/firmware/board.cpp ${hal}/uno/core/endpoint.cpp ${hal}/uno/core/frame.cpp)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
    string(MAKE_C_IDENTIFIER ${relative} object)
    set(object ${stem}.dir/${object}.o)
    add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d VERBATIM
      COMMAND ${TTT_AVR_CXX} ${flags} -I${PROJECT_SOURCE_DIR} -MMD -MF ${object}.d -c ${source} -o ${object}
      COMMENT "Building ${relative} for the ${name} firmware")
    list(APPEND objects ${object})
  endforeach()

  add_custom_command(OUTPUT ${stem}.hex BYPRODUCTS ${stem}.elf DEPENDS ${objects} VERBATIM
    COMMAND ${TTT_AVR_CXX} ${flags} -Wl,--gc-sections ${limits} ${objects} -o ${stem}.elf
    COMMAND ${TTT_AVR_OBJCOPY} -O ihex -j .text -j .data ${stem}.elf ${stem}.hex
    COMMENT "Linking the ${name} firmware")
  add_custom_target(ttt_firmware_${name} DEPENDS ${stem}.hex)
  add_dependencies(ttt_firmware ttt_firmware_${name})
  install(FILES ${stem}.hex DESTINATION ${CMAKE_INSTALL_DATADIR}/ttt/firmware)
endfunction()
