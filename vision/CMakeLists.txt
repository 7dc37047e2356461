ttt_library(vision)
target_link_libraries(ttt_vision PUBLIC ttt::hal ttt::game)
