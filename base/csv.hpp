#pragma once

#include <string>
#include <string_view>

/// This is the only door to libcsv.
namespace ttt {

enum class CsvQuotes { kWhereNeeded, kAlways };

/// Returns a user's text as one field of a CSV row. An apostrophe is put before text that a spreadsheet would take for
/// a formula. Numbers are not written through this, since a negative one would get the apostrophe.
[[nodiscard]] std::string csv_text(std::string_view text, CsvQuotes quotes = CsvQuotes::kWhereNeeded);

}  // namespace ttt
