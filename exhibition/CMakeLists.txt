find_package(Boost REQUIRED NO_MODULE)
pkg_check_modules(QRENCODE REQUIRED IMPORTED_TARGET GLOBAL libqrencode)

ttt_library(exhibition COLD)
target_link_libraries(ttt_exhibition PUBLIC ttt::rig PRIVATE ttt::evaluation Boost::headers PkgConfig::QRENCODE)

# The page's files are built into the program.
block()
  set(web ${CMAKE_CURRENT_SOURCE_DIR}/web)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${web} ${web}/*.html ${web}/*.css ${web}/*.js ${web}/*.json ${web}/*.svg)
  list(FILTER names EXCLUDE REGEX "^libraries/")
  set(entries "")
  foreach(name IN LISTS names)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web}/${name})
    file(READ ${web}/${name} text)
    string(APPEND entries "  {\"/${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/page_files.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "exhibition/page.hpp"
static constexpr ttt::exhibition::PageFile kFiles[] = {
@entries@};
std::span<const ttt::exhibition::PageFile> ttt::exhibition::page_files() { return kFiles; }
]])
  target_sources(ttt_exhibition PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endblock()

ttt_embed(ttt_exhibition classroom/report_pages.css kClassReportStyle)

# The English texts are installed as one file, for translators to copy.
block()
  file(GLOB_RECURSE parts ${CMAKE_CURRENT_SOURCE_DIR}/web/texts/en/*.json)
  set(joined "")
  set(separator "")
  foreach(part IN LISTS parts)
    file(READ ${part} text)
    string(REGEX REPLACE "^{\n(.*)\n}\n$" "\\1" text "${text}")
    string(APPEND joined "${separator}${text}")
    set(separator ",\n\n")
  endforeach()
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/texts.json "{\n${joined}\n}\n")
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/texts.json DESTINATION ${CMAKE_INSTALL_DATADIR}/ttt)
endblock()
