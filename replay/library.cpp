#include "replay/library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <filesystem>

#include "base/error_codes.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "controller/result_json.hpp"
#include "hal/error_codes.hpp"

namespace ttt::replay {
namespace {

namespace fs = std::filesystem;

void ignore(const Gap& /*gap*/) {}

std::deque<ListedTurn> last_turns(const std::string& file, std::size_t most) {
  std::deque<ListedTurn> turns;
  try {
    LineReader lines(file);
    TurnReader reader(lines, ignore);
    while (std::optional<RecordedTurn> turn = reader.next()) {
      turns.push_back({file, turn->entry.line, turn->at, turn->simulated, std::move(turn->result)});
      if (turns.size() > most) turns.pop_front();
    }
  } catch (const Error& error) {
    log::info(error.what());
  }
  return turns;
}

}  // namespace

std::vector<std::string> files_in(const std::string& folder, std::span<const std::string_view> extensions) {
  std::vector<std::string> files;
  std::error_code problem;
  for (fs::recursive_directory_iterator file(folder, problem); !problem && file != fs::end(file);
       file.increment(problem)) {
    std::error_code ignored;
    if (file->path().filename().string().starts_with('.')) {
      file.disable_recursion_pending();
    } else if (fs::is_regular_file(file->symlink_status(ignored)) &&
               std::ranges::count(extensions, lower(file->path().extension().string())) > 0) {
      files.push_back(file->path().string());
    }
  }
  if (problem) {
    throw bad_input(codes::kFileUnreadable,
                    fmt::format("Cannot list all of the folder {}: {}.", folder, problem.message()),
                    "Check its permissions.");
  }
  std::ranges::sort(files);
  return files;
}

JsonObject ListedTurn::json() const {
  return result_json(result)
      .set("line", line)
      .set("at", at)
      .set("simulated", simulated)
      .set("robot_s", hal::seconds(result.time()));
}

std::vector<ListedTurn> list_turns(const std::string& path, std::size_t most) {
  constexpr std::array<std::string_view, 1> kLogs{".jsonl"};
  std::error_code ignored;
  const std::vector<std::string> files = fs::is_directory(path, ignored) ? files_in(path, kLogs) : std::vector{path};
  std::vector<ListedTurn> turns;
  for (auto file = files.rbegin(); file != files.rend() && turns.size() < most; ++file) {
    const std::deque<ListedTurn> found = last_turns(*file, most - turns.size());
    turns.insert(turns.begin(), found.begin(), found.end());
  }
  return turns;
}

std::optional<RecordedTurn> load_turn(const std::string& file, std::size_t line) {
  LineReader lines(file);
  while (lines.number() + 1 < line) {
    if (!lines.next()) return std::nullopt;
  }
  try {
    std::optional<RecordedTurn> turn = TurnReader(lines, ignore).next();
    return turn && turn->entry.line == line ? std::move(turn) : std::nullopt;
  } catch (const Error& error) {
    if (error.error_code() != codes::kNotALog) throw;
    return std::nullopt;  // The line is in the middle of a turn.
  }
}

}  // namespace ttt::replay
