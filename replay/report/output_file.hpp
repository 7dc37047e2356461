#pragma once

#include <string>
#include <string_view>

#include "base/descriptor.hpp"

namespace ttt::replay {

/// Writes a file of any length as it comes. Everything here throws `file_unwritable`.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write_line(std::string_view line);
  /// Until this is called, an older file of that name stays as it is.
  void finish();

 private:
  void require(bool done) const;
  void flush();

  std::string path_;
  std::string draft_;  // This is empty where the lines go straight to a pipe or a terminal.
  Descriptor file_;
  std::string waiting_;
};

}  // namespace ttt::replay
