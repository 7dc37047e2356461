#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/line_reader.hpp"
#include "base/random.hpp"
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
  /// `bad_row`, with the line and column, in place of a scan.
  std::optional<Error> problem;
};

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
  };

  [[nodiscard]] static Header as_header(const Fields& fields, char delimiter);
  [[nodiscard]] static Header best_header(const std::string& line);
  void adopt(Header header);
  [[nodiscard]] Fields read_fields(std::string line);
  /// For a row that is not meant as a scan, words that follow "line 3". Otherwise empty.
  [[nodiscard]] std::string_view other_purpose(const Fields& fields) const;
  [[nodiscard]] bool overflows(const Fields& fields) const;
  [[nodiscard]] std::string_view field(const Fields& fields, std::size_t column) const;
  [[nodiscard]] vision::LightScan read_scan(const Fields& fields, std::size_t line) const;

  LineReader& lines_;
  Header header_;
};

}  // namespace ttt::replay
