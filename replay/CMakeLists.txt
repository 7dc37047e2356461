ttt_library(replay)
target_link_libraries(ttt_replay PUBLIC ttt::controller)
ttt_embed(ttt_replay report/report.css report_css)
