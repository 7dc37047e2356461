ttt_library(motion)
target_link_libraries(ttt_motion PUBLIC ttt::hal ttt::game PRIVATE Eigen3::Eigen)
