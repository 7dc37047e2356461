#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "replay/recorded_turn.hpp"

/// These functions find recorded turns.
namespace ttt::replay {

/// Returns the plain files in and below a folder that end in one of `extensions`, in any letter case, in order of name.
/// Links and hidden files are passed over. Throws `file_unreadable`.
[[nodiscard]] std::vector<std::string> files_in(const std::string& folder,
                                                std::span<const std::string_view> extensions);

/// Returns the log at `path`, or the logs in that folder. The one that began last comes first.
[[nodiscard]] std::vector<std::string> logs_newest_first(const std::string& path);

struct ListedTurn {
  std::string file;
  /// The turn's start record is on this line.
  std::size_t line = 0;
  std::string at;
  bool simulated = false;
  controller::TurnResult result;

  /// Returns the fields of result_json(), and `line`, `at`, `simulated` and `robot_s`. The file is left to the caller,
  /// who knows whether its path may be shown.
  [[nodiscard]] JsonObject json() const;
};

/// Returns the last `most` whole turns of a log, or of the logs in a folder, oldest first. What cannot be read is
/// passed over, and a path that does not exist has none.
[[nodiscard]] std::vector<ListedTurn> list_turns(const std::string& path, std::size_t most = 1000);

/// Makes `line` the next line of a log. Throws `no_such_turn` unless a turn or a game begins there.
void seek_entry(LineReader& lines, std::size_t line);

/// Returns the whole turn that begins on `line`. Throws `no_such_turn`, or as TurnReader does.
[[nodiscard]] RecordedTurn require_turn(const std::string& file, std::size_t line);
/// Returns nothing where require_turn() would throw `no_such_turn`.
[[nodiscard]] std::optional<RecordedTurn> load_turn(const std::string& file, std::size_t line);

}  // namespace ttt::replay
