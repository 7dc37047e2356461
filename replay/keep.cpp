#include "replay/keep.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <map>

#include "base/error_codes.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "replay/pictures.hpp"

namespace ttt::replay {
namespace {

/// Returns the lines of a turn as they were written, with `truth` in place of any true board that it had.
std::string lines_of(const hal::record::Entry& entry, const std::string& truth) {
  std::string text;
  for (const hal::record::Record& record : entry.records) {
    if (record.is("truth")) continue;
    text += record.text + "\n";
    if (record.is("start")) text += truth;
  }
  return text;
}

bool keeps_only(const std::string& path, const RecordedTurn& turn) {
  try {
    LineReader lines(path);
    bool has_gap = false;
    TurnReader reader(lines, [&](const Gap& gap) { has_gap = has_gap || gap.kind != Gap::Kind::kConfig; });
    const std::optional<LogEntry> entry = reader.next_entry();
    const auto* const kept = entry ? std::get_if<RecordedTurn>(&*entry) : nullptr;
    return kept != nullptr && kept->true_board && lines_of(kept->entry, "") == lines_of(turn.entry, "") &&
           !reader.next_entry() && !has_gap;
  } catch (const Error&) {
    return false;
  }
}

/// Returns the bytes of each file that the turn names.
std::map<std::string, std::string> files_of(const RecordedTurn& turn) {
  const JsonValue& start = turn.entry.start();
  std::vector<JsonValue> names{start["calibration"], start["photograph"]["file"], start["photograph"]["calibration"]};
  for (const hal::record::Call& call : turn.calls) names.push_back(call.gave["file"]);
  std::map<std::string, std::string> files;
  for (const JsonValue& name : names) {
    if (name && !files.contains(name.text()))
      files[name.text()] = hal::record::read_beside(turn.entry.file, name.text());
  }
  return files;
}

}  // namespace

bool shows_cells(const RecordedTurn& turn) { return turn.result.reading || turn.result.scan || board_picture(turn); }

std::size_t keep_turn(const RecordedTurn& turn, const game::Board& true_board, const std::string& path) {
  namespace fs = std::filesystem;
  const auto would_overwrite = [](const std::string& file) {
    return bad_input(codes::kBadCall, fmt::format("Writing {} would overwrite something else.", quote(file)),
                     "Give --out the name of a new file, such as kept/shadow.jsonl.");
  };
  std::error_code ignored;
  if (path.empty() || fs::path(path).filename().empty() ||
      (fs::exists(path, ignored) && fs::file_size(path, ignored) != 0 &&
       !(fs::is_regular_file(path, ignored) && keeps_only(path, turn))))
    throw would_overwrite(path);

  std::map<std::string, std::string> files = files_of(turn);
  const std::size_t count = files.size();
  std::erase_if(files, [&](const auto& file) {
    if (!fs::exists(fs::symlink_status(path_beside(path, file.first), ignored))) return false;
    if (hal::record::read_beside(path, file.first) != file.second) throw would_overwrite(path_beside(path, file.first));
    return true;
  });

  fs::create_directories(fs::path(path).parent_path(), ignored);
  for (const auto& [name, bytes] : files) replace_file(path_beside(path, name), bytes);
  const JsonObject truth = JsonObject().set("type", "truth").set("ms", 0).set("board", true_board.text());
  replace_file(path, lines_of(turn.entry, truth.text() + "\n"));
  return count;
}

}  // namespace ttt::replay
