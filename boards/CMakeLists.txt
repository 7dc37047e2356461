find_package(PNG REQUIRED)

ttt_library(boards COLD EXCLUDE "/firmware/")
target_link_libraries(ttt_boards PUBLIC ttt::hal ttt::game PRIVATE PNG::PNG)

ttt_embed(ttt_boards cube/runner.lua kCubeRunner)
ttt_embed(ttt_boards cube/games/ladybird.lua kCubeLadybird)
ttt_embed(ttt_boards cube/games/pipes.lua kCubePipes)
ttt_embed(ttt_boards cube/games/starter.lua kCubeStarter)

# A table that has firmware/main.cpp gets a firmware named after its folder.
file(GLOB mains CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */firmware/main.cpp)
foreach(main IN LISTS mains)
  string(REGEX REPLACE "/.*" "" table ${main})
  ttt_firmware(${table} ${main} ${table}/logic.cpp)
endforeach()
