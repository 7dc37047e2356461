# What `ttt serve` needs: the web server's library, the page's files built into the program, and the systemd unit.

pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
target_link_libraries(ttt_app PRIVATE PkgConfig::HTTPLIB nlohmann_json::nlohmann_json)

block()
  set(web ${CMAKE_CURRENT_SOURCE_DIR}/web)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${web} ${web}/*.html ${web}/*.css ${web}/*.js ${web}/*.json ${web}/*.svg)
  set(entries "")
  foreach(name IN LISTS names)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web}/${name})
    file(READ ${web}/${name} text)
    string(APPEND entries "  {\"/${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/page_files.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "app/serve/page.hpp"
static constexpr ttt::app::serve::PageFile kFiles[] = {
@entries@};
std::span<const ttt::app::serve::PageFile> ttt::app::serve::page_files() { return kFiles; }
]])
  target_sources(ttt_app PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endblock()

install(FILES serve/ttt.service DESTINATION lib/systemd/system)
install(FILES web/texts.json DESTINATION ${CMAKE_INSTALL_DATADIR}/ttt)
