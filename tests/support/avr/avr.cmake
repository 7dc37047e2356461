# This makes the library ttt_avr_harness for the test programs that run a real .hex. libsimavr is GPL, so nothing else
# links it.
include_guard(GLOBAL)

find_path(TTT_SIMAVR_INCLUDE sim_avr.h PATH_SUFFIXES simavr REQUIRED)
find_library(TTT_SIMAVR simavr REQUIRED)
find_file(TTT_OPTIBOOT optiboot_atmega328.hex PATHS /usr/share/arduino/hardware/arduino/avr/bootloaders/optiboot REQUIRED)

add_library(ttt_avr_harness STATIC ${CMAKE_CURRENT_LIST_DIR}/chip.cpp)
target_include_directories(ttt_avr_harness SYSTEM PRIVATE ${TTT_SIMAVR_INCLUDE})
target_compile_definitions(ttt_avr_harness PRIVATE TTT_OPTIBOOT="${TTT_OPTIBOOT}")
target_link_libraries(ttt_avr_harness PUBLIC ttt::sim PRIVATE ${TTT_SIMAVR})
