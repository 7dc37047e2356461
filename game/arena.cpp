#include "game/arena.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/error_codes.hpp"
#include "game/error_codes.hpp"
#include "game/strategy_files.hpp"

namespace ttt::game {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostEntries = 500;

std::vector<std::string> entries_in_folder(const std::string& folder) {
  const StrategyFiles files = list_strategy_files(folder);
  if (files.strategies.empty()) {
    throw bad_input(codes::kNoStrategies,
                    files.problem ? fmt::format("Cannot read the folder {}: {}.", folder, files.problem.message())
                                  : fmt::format("The folder {} holds no strategy.", folder),
                    "Put the .toml, .lua and .py files directly in it.");
  }
  return {files.strategies.begin(), files.strategies.end()};
}

}  // namespace

std::vector<std::string> arena_entries(const std::vector<std::string>& named) {
  std::vector<std::string> entries;
  for (const std::string& name : named) {
    std::error_code ignored;
    const bool built_in = std::ranges::count(built_ins(), name, &BuiltIn::name) > 0;
    if (!built_in && fs::is_directory(name, ignored)) {
      std::ranges::copy(entries_in_folder(name), std::back_inserter(entries));
      continue;
    }
    if (!fs::exists(name, ignored)) static_cast<void>(make_strategy(name));
    entries.push_back(name);
  }
  if (entries.size() < 2 || entries.size() > kMostEntries) {
    throw bad_input(codes::kBadCall,
                    fmt::format("An arena needs 2 to {} strategies, not {}.", kMostEntries, entries.size()),
                    "Name strategies or folders of them, as in `ttt arena class/ flat`.");
  }
  return entries;
}

std::vector<Entrant> entrants_named(const std::vector<std::string>& entries) {
  std::vector<Entrant> entrants;
  entrants.reserve(entries.size());
  for (const std::string& entry : entries) {
    entrants.push_back({entry, [entry](const StrategyOptions& options) { return make_strategy(entry, options); }});
  }
  return entrants;
}

}  // namespace ttt::game
