ttt_library(base)
target_link_libraries(ttt_base PUBLIC fmt::fmt Threads::Threads PRIVATE spdlog::spdlog nlohmann_json::nlohmann_json)
