ttt_library(controller)
target_link_libraries(ttt_controller PUBLIC ttt::motion ttt::vision PRIVATE PkgConfig::TOML)
