ttt_library(game)
target_link_libraries(ttt_game PUBLIC ttt::base)
