#include "game/arena.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/error_codes.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "game/error_codes.hpp"
#include "game/printable.hpp"
#include "game/strategy_files.hpp"

namespace ttt::game {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostEntries = 500;
constexpr int kMostLookedAt = 1000;
constexpr std::size_t kLongestNote = 2000;

std::string why_passed_over(const fs::path& file) {
  std::error_code ignored;
  if (fs::is_directory(file, ignored)) {
    constexpr std::size_t kMostNamed = 5;
    std::vector<std::string> names;
    int seen = 0;
    fs::recursive_directory_iterator inner(file, fs::directory_options::skip_permission_denied, ignored);
    for (; !ignored && inner != fs::end(inner) && ++seen <= kMostLookedAt; inner.increment(ignored)) {
      if (language_of(inner->path().string())) names.push_back(inner->path().lexically_relative(file).string());
    }
    std::ranges::sort(names);
    if (names.size() > kMostNamed) {
      names.resize(kMostNamed);
      names.emplace_back("more");
    }
    return names.empty() ? "it is a subfolder"
                         : fmt::format("it is a subfolder. Move {} up out of it", list_in_words(names));
  }
  if (!fs::is_regular_file(file, ignored)) return "it is not a file that can be read";
  if (language_of(file.stem().string())) {
    return fmt::format("it ends in {}. If it is plain text, rename it {}", file.extension().string(),
                       file.stem().string());
  }
  if (lower(file.extension().string()) == ".json") return "it is not a table of answers";
  return "its name does not end in .py, .lua or .toml";
}

}  // namespace

bool names_a_folder(const std::string& named) {
  std::error_code ignored;
  return std::ranges::count(built_ins(), named, &BuiltIn::name) == 0 && fs::is_directory(named, ignored);
}

std::vector<std::string> warn_of_files_passed_over(const std::vector<std::string>& named) {
  std::vector<std::string> notes;
  const auto note = [&](const fs::path& file, std::string_view reason) {
    log::warn_once(
        notes.emplace_back(printable(fmt::format("Passed over {}: {}.", file.string(), reason), kLongestNote)));
  };
  for (const std::string& name : named) {
    const StrategyFiles files = names_a_folder(name) ? list_strategy_files(name) : StrategyFiles();
    for (const fs::path& file : files.others) {
      if (file.filename() != "__pycache__") note(file, why_passed_over(file));
    }
    for (const fs::path& file : files.shared_modules) note(file, "a name that begins with _ marks a shared module");
  }
  return notes;
}

std::vector<std::string> strategies_in(const std::string& folder) {
  const StrategyFiles files = list_strategy_files(folder);
  if (files.strategies.size() > kMostEntries) {
    throw bad_input(codes::kBadCall, fmt::format("The folder {} holds more than {} strategies.", folder, kMostEntries),
                    "Share them among several folders.");
  }
  if (!files.strategies.empty()) return {files.strategies.begin(), files.strategies.end()};
  warn_of_files_passed_over({folder});
  throw bad_input(codes::kNoStrategies,
                  files.problem ? fmt::format("Cannot read the folder {}: {}.", folder, files.problem.message())
                                : fmt::format("The folder {} holds no strategy.", folder),
                  "Put the .toml, .lua and .py files directly in it.");
}

std::vector<std::string> arena_entries(const std::vector<std::string>& named) {
  std::vector<std::string> entries;
  for (const std::string& name : named) {
    std::error_code ignored;
    if (names_a_folder(name)) {
      std::ranges::copy(strategies_in(name), std::back_inserter(entries));
      continue;
    }
    if (!fs::exists(name, ignored)) static_cast<void>(make_strategy(name));
    entries.push_back(name);
  }
  if (entries.size() < 2 || entries.size() > kMostEntries) {
    warn_of_files_passed_over(named);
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
