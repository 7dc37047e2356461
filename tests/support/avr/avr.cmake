# This makes the library ttt_avr_harness for the test programs that run a real .hex. libsimavr is GPL, so nothing else
# links it.
include_guard(GLOBAL)

find_path(TTT_SIMAVR_INCLUDE sim_avr.h PATH_SUFFIXES simavr REQUIRED)
find_library(TTT_SIMAVR simavr REQUIRED)
find_program(TTT_AVR_CC avr-gcc REQUIRED)
find_file(TTT_OPTIBOOT_SOURCE optiboot.c PATHS /usr/share/arduino/hardware/arduino/avr/bootloaders/optiboot REQUIRED)

# The Uno's bootloader is built from its source, because Debian 13's optiboot_atmega328.hex holds code for an ATmega8.
set(optiboot ${PROJECT_BINARY_DIR}/tests/optiboot)
add_custom_command(OUTPUT ${optiboot}.hex BYPRODUCTS ${optiboot}.elf DEPENDS ${TTT_OPTIBOOT_SOURCE} VERBATIM
  COMMAND ${TTT_AVR_CC} -w -Os -mmcu=atmega328p -DF_CPU=16000000L -DLED_START_FLASHES=3 -DBAUD_RATE=115200
          -fno-inline-small-functions -fno-split-wide-types -nostartfiles -nostdlib
          -Wl,--section-start=.text=0x7d00,--section-start=.version=0x7ffe,--relax,--gc-sections
          ${TTT_OPTIBOOT_SOURCE} -o ${optiboot}.elf
  COMMAND ${TTT_AVR_OBJCOPY} -O ihex -j .text ${optiboot}.elf ${optiboot}.hex
  COMMENT "Building Optiboot for the tests")

add_library(ttt_avr_harness STATIC ${CMAKE_CURRENT_LIST_DIR}/chip.cpp ${optiboot}.hex)
target_include_directories(ttt_avr_harness SYSTEM PRIVATE ${TTT_SIMAVR_INCLUDE})
target_compile_definitions(ttt_avr_harness PRIVATE TTT_OPTIBOOT="${optiboot}.hex")
target_link_libraries(ttt_avr_harness PUBLIC ttt::sim PRIVATE ${TTT_SIMAVR})
