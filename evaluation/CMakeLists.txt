ttt_library(evaluation COLD)
target_link_libraries(ttt_evaluation PUBLIC ttt::rig)
