#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.hpp"

namespace ttt::hal::record {

/// Opens a log for appending, and makes its folder. On failure errno says why.
[[nodiscard]] Descriptor open_log(const std::string& path);

/// Appends one entry to a log that other programs may be writing too, and never waits for them.
///
/// Whoever has the log's lock writes straight into it. Any other entry goes to a waiting file beside the log, which is
/// a log in its own right, so that nothing is lost if the program dies. Whoever next has the lock moves finished
/// waiting files into the log.
class LogAppender {
 public:
  enum class Length {
    kBounded,    ///< The entry ends within a deadline, as a turn does, so it may hold the lock.
    kOpenEnded,  ///< The entry lasts as long as a person likes, so it always goes through a waiting file.
  };

  LogAppender(const std::string& path, Length length);
  LogAppender(const LogAppender&) = delete;
  LogAppender& operator=(const LogAppender&) = delete;
  ~LogAppender();

  /// The bytes are in the system's hands on return. On failure it returns false, and errno says why.
  [[nodiscard]] bool write(std::string_view bytes);

 private:
  [[nodiscard]] bool take_lock();
  [[nodiscard]] bool open_waiting_file();
  [[nodiscard]] std::vector<std::filesystem::path> finished_waiting_files() const;
  /// These two need the lock.
  [[nodiscard]] bool finish_torn_line();
  [[nodiscard]] bool collect_waiting_files();

  Descriptor log_;
  /// This is empty if the log is a pipe or a device, which has no folder for waiting files.
  std::filesystem::path path_;
  Descriptor waiting_;
  std::filesystem::path waiting_path_;
  /// This is the errno of a failure to begin, or 0.
  int problem_ = 0;
};

}  // namespace ttt::hal::record
