ttt_library(boards COLD EXCLUDE "^firmware/")
target_link_libraries(ttt_boards PUBLIC ttt::hal ttt::game)

foreach(table tiles ovid mole)
  ttt_firmware(${table} firmware/${table}.cpp core/${table}.cpp)
endforeach()
