include(${PROJECT_SOURCE_DIR}/tests/support/avr/avr.cmake)
target_link_libraries(${target} PRIVATE ttt_avr_harness)
