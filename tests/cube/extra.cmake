add_test(NAME Page.CubeInChromium WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND sh -c "test -d node_modules/playwright-core || exit 77; exec node tests/page/cube.test.js")
set_tests_properties(Page.CubeInChromium PROPERTIES LABELS page TIMEOUT 900 SKIP_RETURN_CODE 77 PROCESSORS 2
                                                    ENVIRONMENT TTT_PROGRAM=$<TARGET_FILE:ttt>)
