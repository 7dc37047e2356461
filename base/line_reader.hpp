#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.hpp"
#include "base/line_splitter.hpp"

namespace ttt {

/// Reads a file or a pipe of any length, a line at a time and in constant memory. It knows the encodings and line ends
/// that decode_text() knows.
class LineReader {
 public:
  static constexpr std::size_t kLongestLine = std::size_t{1024} * 1024;

  /// Throws `file_unreadable`.
  explicit LineReader(std::string path);
  /// Reads the bytes of a file that has been loaded already.
  LineReader(std::string path, std::string_view bytes);

  /// Returns the next line in UTF-8, without its line end. Throws `file_unreadable` or `line_too_long`.
  [[nodiscard]] std::optional<std::string> next();
  /// Makes `line` the next one again. Several are put back last first.
  void put_back(std::string line);

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Of the line last read, from 1.
  [[nodiscard]] std::size_t number() const { return number_; }
  [[nodiscard]] std::size_t bytes_read() const { return bytes_read_; }

 private:
  void read_more();

  std::string path_;
  Descriptor file_;
  LineSplitter splitter_;
  bool ended_ = false;
  std::vector<std::string> put_back_;
  std::size_t number_ = 0;
  std::size_t bytes_read_ = 0;
};

}  // namespace ttt
