#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/line_reader.hpp"
#include "hal/clock.hpp"

/// These functions find the files that a replay goes through.
namespace ttt::replay {

struct Input {
  std::string file;
  /// If there is a line, only the turn or the row that begins on it is wanted.
  std::optional<std::size_t> line;
};

/// Reads FILE or FILE:LINE. A file whose own name ends like that is taken whole.
[[nodiscard]] Input parse_input(const std::string& argument);

/// Returns the named files, with each folder replaced by the logs and tables in it. Throws `bad_call` if there are
/// none, or if an output would overwrite an input, a log or another output, and `file_unwritable` if it has no folder.
[[nodiscard]] std::vector<Input> replay_inputs(const std::vector<std::string>& paths,
                                               const std::vector<std::string>& outputs);

/// Tells by its first line and its name whether to read a file as a log or as a table. Throws `empty_file`.
[[nodiscard]] bool holds_log(LineReader& lines);

/// Tells standard error every few seconds how far a long replay has come.
class Progress {
 public:
  explicit Progress(const std::vector<Input>& inputs);

  /// `bytes` are those of the current file.
  void show(std::uint64_t bytes, std::size_t played);
  void finish_file(const std::string& file);

 private:
  hal::RealClock clock_;
  hal::Milliseconds due_{1000};
  std::uint64_t total_bytes_ = 0;
  std::uint64_t finished_bytes_ = 0;
};

}  // namespace ttt::replay
