#pragma once

#include <toml++/toml.h>

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace ttt {

/// What parse_toml() needs to know about one kind of file.
struct TomlKind {
  /// The keys that the file may set, as in "port" or "camera.source".
  std::vector<std::string> keys;
  /// This makes the error for a line that cannot be read. The cause has no full stop.
  std::function<Error(std::size_t line, const std::string& cause)> error;
  /// This is told of each line that was mended or passed over, in whole sentences.
  std::function<void(std::size_t line, const std::string& warning)> warn;
};

/// Parses TOML as people type it. Valid TOML is never altered. A line at which toml++ stops is mended if it is a title,
/// a remark, or a setting with a common slip in its value, and every line keeps its number.
[[nodiscard]] toml::table parse_toml(std::string_view text, const TomlKind& kind);

}  // namespace ttt
