cmake_minimum_required(VERSION 3.25)
project(ttt VERSION 1.0.0 DESCRIPTION "Controller for a LEGO plotter that plays tic-tac-toe" LANGUAGES C CXX)

option(TTT_TESTS "Build the tests" OFF)
option(TTT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(GNUInstallDirs)
include(cmake/Toolchain.cmake)
include(cmake/Targets.cmake)

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(TOML REQUIRED IMPORTED_TARGET tomlplusplus)

add_subdirectory(base)
add_subdirectory(game)
add_subdirectory(hal)
add_subdirectory(vision)
add_subdirectory(app)

if(TTT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

include(cmake/Package.cmake)
