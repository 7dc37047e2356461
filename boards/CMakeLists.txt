ttt_library(boards COLD EXCLUDE "/firmware/")
target_link_libraries(ttt_boards PUBLIC ttt::hal ttt::game)

# A table that has firmware/main.cpp gets a firmware named after its folder.
file(GLOB mains CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */firmware/main.cpp)
foreach(main IN LISTS mains)
  string(REGEX REPLACE "/.*" "" table ${main})
  ttt_firmware(${table} ${main} ${table}/logic.cpp)
endforeach()
