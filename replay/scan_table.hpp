#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/csv.hpp"
#include "base/error.hpp"
#include "base/line_reader.hpp"
#include "base/random.hpp"
#include "controller/result.hpp"
#include "replay/table_text.hpp"
#include "vision/light/classify.hpp"

namespace ttt::replay {

/// The columns that are read: the twelve that a table must have, and then `slack1` to `slack9` and `seed`, which an
/// export adds so that its rows play as the turns did.
[[nodiscard]] const std::vector<std::string>& scan_columns();

struct ScanRow {
  std::size_t line = 0;
  vision::LightScan scan;
  std::optional<Seed> seed;
  /// If this is false, the scan holds only its references.
  bool has_cells = true;
  /// `bad_row`, with the line and column, in place of a scan.
  std::optional<Error> problem;
};

/// Returns the refusal for a row that has only its references.
[[nodiscard]] controller::TurnResult result_without_cells();

/// Reads a scan table, holding one row at a time in memory.
class ScanTable {
 public:
  /// Reads up to the header. Throws `not_a_table` or `bad_header`, and what LineReader throws.
  explicit ScanTable(LineReader& lines);

  /// Nothing at the end. A header that comes again, as in tables that were joined, is followed.
  [[nodiscard]] std::optional<ScanRow> next();

 private:
  struct Header {
    char delimiter = ',';
    std::size_t width = 0;
    /// For each of scan_columns(), where it is.
    std::vector<std::optional<std::size_t>> places;
    std::vector<std::string> missing;
    std::string doubled;
    bool just_read = true;
    /// A serial monitor put its time before the header.
    bool stamped = false;
  };

  [[nodiscard]] static Header as_header(const CsvRow& row, char delimiter);
  [[nodiscard]] static Header best_header(const std::string& line);
  void adopt(Header header);
  [[nodiscard]] std::string without_time_stamp(const std::string& line) const;
  /// For a row that is not meant as a scan, words that follow "line 3". Otherwise empty.
  [[nodiscard]] std::string_view other_purpose(const CsvRow& row) const;
  /// An export, which is known by its slack columns, leaves all nine cells empty for a turn that never read them.
  [[nodiscard]] bool lacks_cells(const CsvRow& row) const;
  [[nodiscard]] bool overflows(const CsvRow& row) const;
  [[nodiscard]] std::string_view field(const CsvRow& row, std::size_t column) const;
  [[nodiscard]] vision::LightScan read_scan(const CsvRow& row, std::size_t line) const;
  [[nodiscard]] double read_slack(const CsvRow& row, std::size_t column, std::size_t line) const;
  [[nodiscard]] std::optional<Seed> read_seed(const CsvRow& row, std::size_t line) const;

  LineReader& lines_;
  Header header_;
};

}  // namespace ttt::replay
