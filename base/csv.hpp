#pragma once

#include <string>
#include <string_view>
#include <vector>

/// This is the only door to libcsv.
namespace ttt {

class LineReader;

struct CsvRow {
  /// The fields are without their quotes, and without spaces at either end. There is at least one.
  std::vector<std::string> fields;
  /// The text ends inside quotes, so the last field may go on in the next line.
  bool open = false;
  /// A closing quote had more text behind it.
  bool stray_quote = false;
};

/// Splits one row. A space as the delimiter stands for any run of spaces and tabs.
[[nodiscard]] CsvRow split_csv_row(std::string_view text, char delimiter);

/// Splits the row that begins with `line`, and takes up to 50 more from `lines` while a quoted field goes on.
[[nodiscard]] CsvRow read_csv_row(std::string line, LineReader& lines, char delimiter);

enum class CsvQuotes { kWhereNeeded, kAlways };

/// Returns a user's text as one field of a CSV row. An apostrophe is put before text that a spreadsheet would take for
/// a formula. Numbers are not written through this, since a negative one would get the apostrophe.
[[nodiscard]] std::string csv_text(std::string_view text, CsvQuotes quotes = CsvQuotes::kWhereNeeded);

}  // namespace ttt
