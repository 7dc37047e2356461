ttt_library(rig COLD)
target_link_libraries(ttt_rig PUBLIC ttt::replay ttt::sim)
