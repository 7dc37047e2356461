ttt_library(evaluation)
target_link_libraries(ttt_evaluation PUBLIC ttt::rig)
