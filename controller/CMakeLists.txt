ttt_library(controller COLD)
target_link_libraries(ttt_controller PUBLIC ttt::motion ttt::vision ttt::boards)
