find_package(CLI11 REQUIRED)

ttt_library(app COLD EXCLUDE "^main\\.cpp$")
target_link_libraries(ttt_app PUBLIC ttt::exhibition ttt::evaluation PRIVATE CLI11::CLI11)
target_compile_definitions(ttt_app PRIVATE TTT_VERSION="${PROJECT_VERSION}")

add_executable(ttt main.cpp)
target_link_libraries(ttt PRIVATE ttt::app)
set_target_properties(ttt PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(ttt ttt_firmware)
install(TARGETS ttt)
