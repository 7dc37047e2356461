add_test(NAME InstalledPackage.BuildsTheExampleWhichGetsTheSameAudit
         COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DSANITIZE=${TTT_SANITIZE}
                 -DCOMPILER=${CMAKE_CXX_COMPILER} -P ${CMAKE_CURRENT_LIST_DIR}/installed_package.cmake)
set_tests_properties(InstalledPackage.BuildsTheExampleWhichGetsTheSameAudit PROPERTIES LABELS strategy TIMEOUT 600)

# Never built here. It puts the example in the compilation database, for the linter.
add_library(careful_example OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/cpp/careful.cpp)
target_link_libraries(careful_example PRIVATE ttt::game)
