#pragma once

#include <string>

#include "base/descriptor.hpp"
#include "replay/report/played.hpp"

namespace ttt::replay {

/// Writes light scans as a scan table, as they come. Everything here throws `file_unwritable`.
class ScanExport {
 public:
  explicit ScanExport(std::string path);
  ScanExport(const ScanExport&) = delete;
  ScanExport& operator=(const ScanExport&) = delete;
  ~ScanExport();

  [[nodiscard]] static std::string header();

  /// A turn with no light readings has no row.
  void add(const Played& played);
  /// Until this is called, an older file of that name stays as it is.
  void finish();

  [[nodiscard]] std::size_t rows() const { return rows_; }

 private:
  void require(bool done) const;
  void flush();

  std::string path_;
  std::string draft_;  // Empty where the rows go straight to a pipe or a terminal.
  Descriptor file_;
  std::string waiting_;
  std::size_t rows_ = 0;
};

}  // namespace ttt::replay
