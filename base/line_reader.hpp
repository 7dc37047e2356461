#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/descriptor.hpp"

namespace ttt {

/// Reads a file or a pipe of any length, a line at a time and in constant memory. It knows the encodings and line ends
/// that decode_text() knows.
class LineReader {
 public:
  static constexpr std::size_t kLongestLine = std::size_t{1024} * 1024;

  /// Throws `file_unreadable`.
  explicit LineReader(std::string path);

  /// In UTF-8, without its line end. Throws `file_unreadable` or `line_too_long`.
  [[nodiscard]] std::optional<std::string> next();
  /// Makes `line` the next one again. Several are put back last first.
  void put_back(std::string line);

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Of the line last read, from 1.
  [[nodiscard]] std::size_t number() const { return number_; }
  [[nodiscard]] std::size_t bytes_read() const { return bytes_read_; }

 private:
  [[nodiscard]] bool read_more();
  void detect_encoding();
  /// The line end at `at` in the buffer, or 0 if there is none.
  [[nodiscard]] char line_end_at(std::size_t at) const;
  [[nodiscard]] std::string take_line(std::size_t length);

  std::string path_;
  Descriptor file_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::string utf16_mark_;  // Empty for an encoding of single bytes.
  bool after_return_ = false;
  std::vector<std::string> put_back_;
  std::size_t number_ = 0;
  std::size_t bytes_read_ = 0;
};

}  // namespace ttt
