# The page in headless Chromium. scripts/test installs what this needs; without that, the test is skipped.
add_test(NAME Page.InChromium WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND sh -c "test -d node_modules/playwright-core || exit 77; exec node tests/page/page.test.js")
set_tests_properties(Page.InChromium PROPERTIES LABELS page TIMEOUT 900 SKIP_RETURN_CODE 77 PROCESSORS 2
                                                ENVIRONMENT TTT_PROGRAM=$<TARGET_FILE:ttt>)
add_test(NAME Page.ReplayInChromium WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND sh -c "test -d node_modules/playwright-core || exit 77; exec node tests/page/replay.test.js")
set_tests_properties(Page.ReplayInChromium PROPERTIES LABELS page TIMEOUT 900 SKIP_RETURN_CODE 77 PROCESSORS 2
                                                      ENVIRONMENT TTT_PROGRAM=$<TARGET_FILE:ttt>)
add_test(NAME Page.CameraInChromium WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND sh -c "test -d node_modules/playwright-core || exit 77; exec node tests/page/camera.test.js")
set_tests_properties(Page.CameraInChromium PROPERTIES LABELS page TIMEOUT 900 SKIP_RETURN_CODE 77 PROCESSORS 2
                                                      ENVIRONMENT TTT_PROGRAM=$<TARGET_FILE:ttt>)
foreach(name IN ITEMS mechanisms screen texts class-api lesson plotter workshop)
  add_test(NAME Page.${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND sh -c "test -d node_modules/playwright-core || exit 77; exec node tests/page/${name}.test.js")
  set_tests_properties(Page.${name} PROPERTIES LABELS page TIMEOUT 900 SKIP_RETURN_CODE 77
                                               ENVIRONMENT "TTT_PROGRAM=$<TARGET_FILE:ttt>;TTT_SHARED=${TTT_SHARED_DATA}")
endforeach()
