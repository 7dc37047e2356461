#pragma once

#include <string>

#include "replay/report/output_file.hpp"
#include "replay/report/played.hpp"

namespace ttt::replay {

/// Writes a scan table with one row for each turn. Everything here throws `file_unwritable`.
class ScanExport {
 public:
  explicit ScanExport(std::string path) : file_(std::move(path)) { file_.write_line(header()); }

  [[nodiscard]] static std::string header();
  /// Tells whether this or an earlier version wrote a table that begins with `line`.
  [[nodiscard]] static bool wrote(std::string_view line);

  /// A turn whose board was not read with the light sensor has no row.
  void add(const Played& played);
  void finish() { file_.finish(); }

  [[nodiscard]] std::size_t rows() const { return rows_; }

 private:
  OutputFile file_;
  std::size_t rows_ = 0;
};

}  // namespace ttt::replay
