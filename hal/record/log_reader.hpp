#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_value.hpp"
#include "base/line_reader.hpp"

/// A turn log is JSON Lines, in which each turn runs from a `start` record to an `end` record. docs/recording.md has
/// the format. Nothing here knows what is played, so any kind of table can use it.
namespace ttt::hal::record {

constexpr int kLogVersion = 1;
constexpr std::string_view kLogFormat = "ttt-log";

struct Record {
  std::size_t line = 0;
  JsonValue fields;
  /// This is the line as it was written, so that a turn can be copied exactly.
  std::string text;

  [[nodiscard]] bool is(std::string_view type) const { return fields["type"].is(type); }
};

/// An entry holds the records of one turn.
struct Entry {
  enum class State {
    kWhole,
    kTorn,     ///< It has no end: the program died, the disk filled up or the file was cut.
    kDamaged,  ///< It has a line that no recorder wrote.
  };

  std::string file;
  std::size_t line = 0;
  State state = State::kWhole;
  /// Unless the entry is whole, this says what is wrong, with the file and line.
  std::string problem;
  std::vector<Record> records;

  /// These two may be called only for a whole entry.
  [[nodiscard]] const JsonValue& start() const { return records.front().fields; }
  [[nodiscard]] const JsonValue& end() const { return records.back().fields; }
};

/// Tells, without parsing the line, whether the recorder began an entry on it.
[[nodiscard]] bool holds_start(std::string_view line);

/// Throws `not_a_log` or `log_too_new` unless a log that this program knows can begin with `line`.
void require_log(std::string_view line, const std::string& path);

/// Holds one entry at a time in memory.
class LogReader {
 public:
  static constexpr std::size_t kMostRecords = 20'000;
  static constexpr std::size_t kMostEntryBytes = 8 * LineReader::kLongestLine;

  explicit LogReader(LineReader& lines) : lines_(lines) {}

  /// Returns nothing at the end. Throws `not_a_log`, `log_too_new`, `line_too_long` or `turn_too_long`, after which the
  /// reader must not be used.
  [[nodiscard]] std::optional<Entry> next();

 private:
  [[nodiscard]] std::optional<std::string> next_line();
  [[nodiscard]] Entry read_entry(std::string first);

  LineReader& lines_;
  bool begun_ = false;
};

/// Returns the bytes of a file that the log at `log_path` names. Only a plain file in the log's own folder is opened,
/// and never a path, a link or a device. Throws `log_file_refused`.
[[nodiscard]] std::string read_beside(const std::string& log_path, const std::string& name);

}  // namespace ttt::hal::record
