# ttt_library(NAME [COLD] [EXCLUDE regex]) makes the static library ttt_NAME, alias ttt::NAME, from every .cpp file in and
# below the current folder. Includes are written from the top of the project: "game/board.hpp".
# COLD is for code in which no run spends its time. It is optimised less, which is quicker to build.
function(ttt_library name)
  cmake_parse_arguments(arg "COLD" "EXCLUDE" "" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  if(arg_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX ${arg_EXCLUDE})
  endif()
  ttt_units(units ${sources})
  add_library(ttt_${name} STATIC ${units})
  target_compile_definitions(ttt_${name} PRIVATE TTT_OWN_CODE)
  if(arg_COLD)
    target_compile_options(ttt_${name} PRIVATE -O1)
    ttt_use_precompiled(ttt_${name} ttt_cold_headers)
  else()
    ttt_use_precompiled(ttt_${name} ttt_headers)
  endif()
  add_library(ttt::${name} ALIAS ttt_${name})
  set_target_properties(ttt_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(ttt_${name} PUBLIC cxx_std_20)
  target_include_directories(ttt_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                                                $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/ttt>)
endfunction()

# ttt_embed(TARGET FILE SYMBOL) builds a text file into TARGET as `ttt::embedded::SYMBOL`. Declare it where it is used:
#   namespace ttt::embedded { extern const std::string_view SYMBOL; }
function(ttt_embed target file symbol)
  cmake_path(ABSOLUTE_PATH file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <string_view>
namespace ttt::embedded {
extern const std::string_view @symbol@;
const std::string_view @symbol@ = R"embedded(@text@)embedded";
}
]])
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
