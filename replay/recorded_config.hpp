#pragma once

#include <map>
#include <string>
#include <vector>

#include "controller/config/config.hpp"

namespace ttt::replay {

/// This is the config of a recorded turn, which another version of the program may have written.
struct RecordedConfig {
  controller::Config config;
  /// This maps each key, such as "light.samples", to its value as TOML. Both are as the log spells them.
  std::map<std::string, std::string> values;
  /// This is false if today's limits refuse the config. Its values are used all the same, but no motion is planned.
  bool drivable = true;
  /// These sentences tell of whatever could not be taken just as it was recorded.
  std::vector<std::string> warnings;
};

/// Reads what config_text() wrote. Throws `bad_config` for a value that no version can have written.
[[nodiscard]] RecordedConfig read_recorded_config(const std::string& text);

}  // namespace ttt::replay
