#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "base/descriptor.hpp"
#include "base/json_object.hpp"

namespace ttt::hal::record {

/// Where the next turn goes, and how many bytes it and its pictures may take.
struct LogLocation {
  std::string path;
  std::uint64_t room = std::numeric_limits<std::uint64_t>::max();
};

/// Checks, before any turn, that `path` is a log or can become one, and makes its folder. A full disk passes. Throws
/// `not_a_log`, `log_too_new` or `file_unwritable`.
void require_recordable(const std::string& path);

/// The fields that every start record begins with. `kind` is the sort of table, such as "plotter".
[[nodiscard]] JsonObject start_record(std::string_view kind);

/// Appends one turn to a log. Nothing here throws or holds up the turn: after any trouble it warns once and writes no
/// more, which leaves the turn torn.
class LogWriter {
 public:
  explicit LogWriter(LogLocation place);
  LogWriter(const LogWriter&) = delete;
  LogWriter& operator=(const LogWriter&) = delete;
  ~LogWriter();

  /// The line is in the system's hands on return, unless another program is in the middle of a turn in the same log.
  /// It is then kept back until that turn is over.
  void write(const JsonObject& record);

  /// The name for a file beside the log, made of the log's own and of `contents`, so that equal files are kept once.
  [[nodiscard]] std::string name_for(std::string_view contents, std::string_view extension) const;
  /// Stores a file beside the log under a name from name_for().
  void store(const std::string& name, std::string_view bytes);
  /// Both of the above.
  [[nodiscard]] std::string attach(std::string_view bytes, std::string_view extension);

  void give_up(std::string_view why);

 private:
  [[nodiscard]] bool take_room(std::size_t bytes);
  [[nodiscard]] bool take_lock();
  void flush();

  LogLocation place_;
  Descriptor file_;
  bool locked_ = false;
  std::string waiting_;
};

}  // namespace ttt::hal::record
