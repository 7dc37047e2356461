# Most of the time for compiling a small file goes on the same headers and templates as for its neighbours. So the
# standard headers are compiled once, and the sources of each folder are compiled as one unit.

# ttt_units(VARIABLE SOURCE...) sets VARIABLE to what is to be compiled for the sources, which are relative paths.
# CMake's own unity files are not used, since their absolute paths keep ccache from serving a second checkout.
function(ttt_units result)
  if(NOT TTT_QUICK_BUILD)
    set(${result} ${ARGN} PARENT_SCOPE)
    return()
  endif()
  cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE here)
  set(names)
  foreach(source IN LISTS ARGN)
    set(path ${here}/${source})
    cmake_path(GET path PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} name)
    list(APPEND names ${name})
    string(APPEND includes_${name} "#include \"${path}\"\n")
  endforeach()
  list(REMOVE_DUPLICATES names)
  set(units)
  foreach(name IN LISTS names)
    list(APPEND units ${CMAKE_CURRENT_BINARY_DIR}/units/${name}.cpp)
    file(CONFIGURE OUTPUT units/${name}.cpp CONTENT "${includes_${name}}")
  endforeach()
  # g++ takes an included source for a header, and would warn about its types from anonymous namespaces.
  set_source_files_properties(${units} PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  set(${result} ${units} PARENT_SCOPE)
endfunction()

set(ttt_common_headers <algorithm> <array> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex> <numeric>
                       <optional> <span> <string> <thread> <variant> <vector> <fmt/core.h>)

# ttt_precompile(TARGET HEADER...) makes a target that only compiles the headers, for ttt_use_precompiled().
function(ttt_precompile target)
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
  add_library(${target} STATIC ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  target_link_libraries(${target} PRIVATE fmt::fmt)
  if(TTT_QUICK_BUILD)
    target_precompile_headers(${target} PRIVATE ${ARGN})
  endif()
endfunction()

function(ttt_use_precompiled target headers_target)
  if(TTT_QUICK_BUILD)
    target_precompile_headers(${target} REUSE_FROM ${headers_target})
  endif()
endfunction()
