#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "controller/config/config.hpp"

namespace ttt::controller {

constexpr int kConfigVersion = 1;

/// One key of the config file, bound to its place in a Config.
struct Setting {
  using Target = std::variant<bool*, int*, double*, std::string*, motion::Station*, std::array<int, 3>*>;

  /// With its section, as in "x_axis.pegs".
  std::string name;
  Target target;
  std::string_view comment;
  /// The range of a number, or of each number in a list.
  double least = 0;
  double most = 0;
  /// The words that a text may be, if it is a choice.
  std::vector<std::string> words;
};

/// Every key, in the order of the file.
[[nodiscard]] std::vector<Setting> settings(Config& config);

/// Values that are each in range, but impossible together.
struct Contradiction {
  /// The keys involved, the likeliest culprit first.
  std::vector<std::string> names;
  std::string cause;
  std::string remedy;
};

[[nodiscard]] std::optional<Contradiction> find_contradiction(const Config& config);

/// Makes the paths in a config that was read from `file` independent of the working folder.
void resolve_paths(Config& config, const std::string& file);

}  // namespace ttt::controller
