#pragma once

#include <string>
#include <string_view>

#include "replay/report/output_file.hpp"
#include "replay/report/played.hpp"

namespace ttt::replay {

/// Writes a CSV table with one row for each reading that was taken. Everything here throws `file_unwritable`.
class ReadingExport {
 public:
  static constexpr std::string_view kHeader = "at,file,line,status,code,pass,question,place,value,slack,looks_like";

  explicit ReadingExport(std::string path) : file_(std::move(path)) { file_.write_line(kHeader); }

  void add(const Played& played);
  void finish() { file_.finish(); }

 private:
  OutputFile file_;
};

}  // namespace ttt::replay
