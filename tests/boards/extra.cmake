include(${PROJECT_SOURCE_DIR}/tests/support/avr/avr.cmake)
target_include_directories(${target} SYSTEM PRIVATE ${TTT_SIMAVR_INCLUDE})
target_link_libraries(${target} PRIVATE ttt_avr_harness ${TTT_SIMAVR})
# This runs at every edge of a pin.
set_source_files_properties(${area}/chips.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

add_test(NAME Page.BoardsInChromium WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND sh -c "test -d node_modules/playwright-core || exit 77; exec node tests/page/boards.test.js")
set_tests_properties(Page.BoardsInChromium PROPERTIES LABELS page TIMEOUT 900 SKIP_RETURN_CODE 77 PROCESSORS 2
                                                      ENVIRONMENT TTT_PROGRAM=$<TARGET_FILE:ttt>)
