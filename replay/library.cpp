#include "replay/library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <filesystem>

#include "base/error_codes.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "controller/result_json.hpp"
#include "replay/error_codes.hpp"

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

/// Returns when a log's first entry began, or an empty text if that cannot be read.
std::string start_time(const std::string& file) {
  try {
    const std::optional<JsonValue> start = JsonValue::parse(LineReader(file).next().value_or(""));
    return start ? (*start)["at"].text_or_empty() : "";
  } catch (const Error&) {
    return "";
  }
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

std::vector<std::string> logs_newest_first(const std::string& path) {
  constexpr std::array<std::string_view, 1> kLogs{".jsonl"};
  std::error_code ignored;
  std::vector<std::string> files = fs::is_directory(path, ignored) ? files_in(path, kLogs) : std::vector{path};
  std::vector<std::pair<std::string, std::string>> by_start;
  by_start.reserve(files.size());
  for (const std::string& file : files) by_start.emplace_back(start_time(file), file);
  std::ranges::sort(by_start, std::greater());
  std::ranges::transform(by_start, files.begin(), [](const auto& log) { return log.second; });
  return files;
}

std::vector<ListedTurn> list_turns(const std::string& path, std::size_t most) {
  std::vector<ListedTurn> turns;
  for (const std::string& file : logs_newest_first(path)) {
    // A folder may hold gigabytes, so only the logs that began last are read through.
    if (turns.size() >= most) break;
    const std::deque<ListedTurn> found = last_turns(file, most);
    turns.insert(turns.begin(), found.begin(), found.end());
  }
  std::ranges::stable_sort(turns, {}, &ListedTurn::at);
  turns.erase(turns.begin(), turns.end() - static_cast<std::ptrdiff_t>(std::min(most, turns.size())));
  return turns;
}

void seek_entry(LineReader& lines, std::size_t line) {
  std::size_t last_start = 0;
  while (std::optional<std::string> text = lines.next()) {
    if (hal::record::holds_start(*text)) last_start = lines.number();
    if (lines.number() < line) continue;
    const std::optional<JsonValue> record = JsonValue::parse(*text);
    const bool starts = last_start == line || (record && (*record)["type"].is("start"));
    if (starts && line > 0) return lines.put_back(std::move(*text));
    throw bad_input(codes::kNoSuchTurn, fmt::format("No turn begins on line {} of {}.", line, lines.path()),
                    last_start > 0 && line > 0
                        ? fmt::format("That line belongs to the turn {}:{}.", lines.path(), last_start)
                        : "Give a line that `ttt replay` prints.");
  }
  throw bad_input(codes::kNoSuchTurn, fmt::format("{} has only {} lines.", lines.path(), lines.number()),
                  "Give a line that `ttt replay` prints.");
}

RecordedTurn require_turn(const std::string& file, std::size_t line) {
  LineReader lines(file);
  seek_entry(lines, line);
  std::string problem = fmt::format("{}:{}: This is not a turn of the plotter.", file, line);
  TurnReader reader(lines, [&](const Gap& gap) {
    if (gap.kind != Gap::Kind::kConfig && gap.line == line) problem = gap.message;
  });
  std::optional<LogEntry> entry = reader.next_entry();
  auto* const turn = entry ? std::get_if<RecordedTurn>(&*entry) : nullptr;
  if (turn == nullptr || turn->entry.line != line) throw bad_input(codes::kNoSuchTurn, problem, "Name another turn.");
  return std::move(*turn);
}

std::optional<RecordedTurn> load_turn(const std::string& file, std::size_t line) {
  try {
    return require_turn(file, line);
  } catch (const Error& error) {
    if (error.error_code() != codes::kNoSuchTurn) throw;
    return std::nullopt;
  }
}

}  // namespace ttt::replay
