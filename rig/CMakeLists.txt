ttt_library(rig)
target_link_libraries(ttt_rig PUBLIC ttt::replay ttt::sim)
