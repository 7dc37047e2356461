ttt_library(base)
target_link_libraries(ttt_base PUBLIC fmt::fmt Threads::Threads nlohmann_json::nlohmann_json PRIVATE spdlog::spdlog)
