#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "base/json_object.hpp"
#include "hal/record/log_appender.hpp"

namespace ttt::hal::record {

/// Where the next turn goes, and how many bytes it and its pictures may take.
struct LogLocation {
  std::string path;
  std::uint64_t room = std::numeric_limits<std::uint64_t>::max();
};

/// Checks, before any turn, that `path` is a log or can become one, and makes its folder. A full disk passes. Throws
/// `not_a_log`, `log_too_new` or `file_unwritable`.
void require_recordable(const std::string& path);

/// Returns the fields that every start record begins with. `kind` is the sort of table, such as "plotter".
[[nodiscard]] JsonObject start_record(std::string_view kind);

/// Appends one turn to a log. Nothing here throws or holds up the turn: after any trouble it warns once and writes no
/// more, which leaves the turn torn.
class LogWriter {
 public:
  explicit LogWriter(LogLocation place, LogAppender::Length length = LogAppender::Length::kBounded);

  /// The line is in the system's hands on return.
  void write(const JsonObject& record);

  /// Returns the name for a file beside the log, made of the log's own and of `contents`, so that equal files are kept
  /// once.
  [[nodiscard]] std::string name_for(std::string_view contents, std::string_view extension) const;
  /// Stores a file beside the log under a name from name_for().
  void store(const std::string& name, std::string_view bytes);
  /// Stores a file under the name that name_for() gives it, and returns that name.
  [[nodiscard]] std::string attach(std::string_view bytes, std::string_view extension);

  void give_up(std::string_view why);

 private:
  [[nodiscard]] bool take_room(std::size_t bytes);

  LogLocation place_;
  /// This is empty once the writer has given up.
  std::optional<LogAppender> file_;
};

}  // namespace ttt::hal::record
