#include "exhibition/strategy_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "base/text.hpp"
#include "game/error_codes.hpp"
#include "game/strategy_files.hpp"

namespace ttt::exhibition {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostFiles = 500;

std::vector<StrategyFolder::Entry> built_in_entries() {
  std::vector<StrategyFolder::Entry> entries;
  for (const game::BuiltIn& built_in : game::built_ins()) {
    entries.push_back({std::string(built_in.name), std::string(built_in.name), true});
  }
  return entries;
}

StrategyFolder::Entry entry_for_file(const fs::path& file) {
  std::error_code ignored;
  return {file.filename().string(), fs::absolute(file, ignored).string()};
}

std::vector<StrategyFolder::Entry> files_in(const std::string& folder) {
  std::vector<StrategyFolder::Entry> found;
  std::ranges::transform(game::list_strategy_files(folder).strategies, std::back_inserter(found), entry_for_file);
  found.resize(std::min(found.size(), kMostFiles));
  return found;
}

/// Viewers see an entry's name, so the name gives away neither a folder nor a command line.
StrategyFolder::Entry entry_for(std::string source) {
  for (const StrategyFolder::Entry& entry : built_in_entries()) {
    if (entry.name == lower(source)) return entry;
  }
  std::string name = lower(source).starts_with("exec:") ? "program" : fs::path(source).filename().string();
  return {std::move(name), std::move(source)};
}

}  // namespace

StrategyFolder::StrategyFolder(std::string first, std::string folder, game::StrategyOptions options)
    : first_(entry_for(std::move(first))), folder_(std::move(folder)), options_(std::move(options)) {
  if (std::error_code ignored; !folder_.empty() && !fs::is_directory(folder_, ignored)) {
    throw bad_input(codes::kBadCall, fmt::format("{} is not a folder.", quote(folder_)),
                    "Give --strategies the folder that holds the .toml, .lua and .py files.");
  }
}

std::vector<StrategyFolder::Entry> StrategyFolder::entries() const {
  std::vector<Entry> all = built_in_entries();
  if (!folder_.empty()) std::ranges::move(files_in(folder_), std::back_inserter(all));
  const auto namesake = std::ranges::find(all, first_.name, &Entry::name);
  (namesake == all.end() ? all.emplace_back() : *namesake) = first_;
  return all;
}

StrategyFolder::Entry StrategyFolder::find(const std::string& name) const {
  for (Entry& entry : entries()) {
    if (entry.name == name) return std::move(entry);
  }
  // A shared module is not listed, but a saved state or a script may name one.
  for (const fs::path& file : game::list_strategy_files(folder_).shared_modules) {
    if (file.filename() == name) return entry_for_file(file);
  }
  throw bad_input(codes::kUnknownStrategy, fmt::format("No strategy named {} is on offer.", quote(name)),
                  "Pick a built-in one, or a file in the folder that was given with --strategies.");
}

std::unique_ptr<game::Strategy> StrategyFolder::take(const std::string& name) const {
  return game::make_strategy(find(name).source, options_);
}

}  // namespace ttt::exhibition
