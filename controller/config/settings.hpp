#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/setting.hpp"
#include "controller/config/config.hpp"

namespace ttt::controller {

constexpr int kConfigVersion = 1;

/// Returns every key, in the order of the file.
[[nodiscard]] std::vector<Setting> settings(Config& config);

/// Returns today's name for a key that has been renamed, and any other name unchanged.
[[nodiscard]] std::string current_key_name(const std::string& name);

[[nodiscard]] std::optional<motion::Contradiction> find_contradiction(const Config& config);

/// Makes the paths in a config that was read from `file` independent of the working folder.
void resolve_paths(Config& config, const std::string& file);

}  // namespace ttt::controller
