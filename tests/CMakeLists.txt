# Each folder here is one test program, made of all its .cpp files. A folder that needs more (a library, a definition)
# says so in its own extra.cmake, where ${target} is the program.

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(TTT_SHARED_DATA ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "Outside test data; tests that need it skip without it")

# Test code is compiled without optimisation, which halves the build. The code under test is optimised.
add_compile_options(-O0)
ttt_precompile(ttt_test_headers ${ttt_common_headers} <gmock/gmock.h> <gtest/gtest.h> <rapidcheck.h>)
target_link_libraries(ttt_test_headers PRIVATE GTest::gmock rapidcheck)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(ttt_test_support STATIC ${sources})
ttt_use_precompiled(ttt_test_support ttt_test_headers)
target_link_libraries(ttt_test_support PUBLIC ttt::app GTest::gmock GTest::gtest rapidcheck nlohmann_json::nlohmann_json)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "TTT_SOURCE=\"${PROJECT_SOURCE_DIR}\";TTT_BUILD=\"${PROJECT_BINARY_DIR}\";TTT_SHARED=\"${TTT_SHARED_DATA}\"")

file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM tests REPLACE "/.*" "" OUTPUT_VARIABLE areas)
list(REMOVE_DUPLICATES areas)
foreach(area IN LISTS areas)
  set(target ${area}_tests)
  file(GLOB sources CONFIGURE_DEPENDS ${area}/*.cpp)
  add_executable(${target} ${sources})
  # The precompiled headers were made as for a library, and can serve only code that is compiled alike.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${target} PRIVATE -fPIC)
  ttt_use_precompiled(${target} ttt_test_headers)
  target_link_libraries(${target} PRIVATE ttt_test_support GTest::gmock_main)
  add_dependencies(${target} ttt)
  include(${area}/extra.cmake OPTIONAL)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES LABELS ${area} TIMEOUT 600 ENVIRONMENT RC_PARAMS=seed=1)
endforeach()

include(page/Page.cmake)
