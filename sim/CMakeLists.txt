ttt_library(sim)
target_link_libraries(ttt_sim PUBLIC ttt::boards PRIVATE Eigen3::Eigen)
target_link_libraries(ttt_sim PRIVATE opencv::imgproc opencv::core)
ttt_embed(ttt_sim spike/hub_firmware.py kSpikeFirmware)
