# error.cpp is a unit of its own, since it must see error.hpp as a user of the library does.
ttt_library(base EXCLUDE "^error\\.cpp$")
target_sources(ttt_base PRIVATE error.cpp)
target_link_libraries(ttt_base PUBLIC fmt::fmt Threads::Threads nlohmann_json::nlohmann_json PRIVATE spdlog::spdlog csv
                      PkgConfig::ICU PkgConfig::TOML)
