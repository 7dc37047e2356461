#pragma once

#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

namespace ttt::game {

/// The .toml, .lua and .py files and the tables of answers that lie directly in a folder, in order of name. Names that
/// begin with a dot are editors' leftovers, and are left out.
struct StrategyFiles {
  std::vector<std::filesystem::path> strategies;
  /// A name that begins with an underscore marks a module that strategies share, which is not offered as a strategy.
  std::vector<std::filesystem::path> shared_modules;
  /// The remaining files, and the subfolders.
  std::vector<std::filesystem::path> others;
  /// This is set if the folder could not be read to its end.
  std::error_code problem;
};

[[nodiscard]] StrategyFiles list_strategy_files(const std::string& folder);

}  // namespace ttt::game
