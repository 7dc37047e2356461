#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/setting.hpp"

namespace ttt {

/// One kind of TOML file that is a list of settings.
struct SettingsFormat {
  /// Messages call the file this, as in "config".
  std::string noun;
  ErrorCode code;
  /// This is empty, or else every key begins with it, as in "plant.".
  std::string root;
  int version = 1;
  /// This ends a remedy, as in "`ttt config` prints an example".
  std::string example;
  /// If this is set, it returns today's name for a key.
  std::function<std::string(const std::string&)> current_name;
  /// If this is set, that top-level key is read first, and the file is then read into `settings_after_first()`.
  std::string first_key;
  std::function<std::vector<Setting>()> settings_after_first;
  /// If this is set, it may return a remedy for a key that the file cannot have, which is then not taken for a typo.
  std::function<std::optional<std::string>(const std::string&)> explain_stray;
};

/// Where each key of a file stood.
struct SettingLines {
  ErrorCode code;
  std::string origin;
  std::map<std::string, std::size_t> lines;

  [[nodiscard]] Error error(std::size_t line, const std::string& cause, const std::string& remedy) const;
  /// Returns an error at the line of the first of these keys that the file sets.
  [[nodiscard]] Error blame(const std::vector<std::string>& names, const std::string& cause,
                            const std::string& remedy) const;
};

/// Reads `text` into the variables of `settings`. Errors and warnings name `origin` and the line.
SettingLines read_settings(std::string_view text, const std::string& origin, const SettingsFormat& format,
                           const std::vector<Setting>& settings);

/// Returns the settings as TOML, each under the heading of its section.
[[nodiscard]] std::string settings_text(const std::vector<Setting>& settings, bool commented);

/// Returns the first line that opens this top-level table or a part of it. The text need not be valid TOML.
[[nodiscard]] std::optional<std::size_t> find_table(std::string_view text, const std::string& name);

}  // namespace ttt
