ttt_library(hal EXCLUDE "^firmware/")
target_link_libraries(ttt_hal PUBLIC ttt::base)
