#include "base/csv.hpp"

#include <csv.h>

#include "base/text.hpp"

namespace ttt {

std::string csv_text(std::string_view text, CsvQuotes quotes) {
  std::string plain = (trim(text).find_first_of("=+-@") == 0 ? "'" : "") + std::string(text);
  // Some spreadsheets part the fields at semicolons or tabs, whatever the file uses.
  if (quotes == CsvQuotes::kWhereNeeded && plain.find_first_of(",;\t\"\r\n") == std::string::npos) return plain;
  std::string field(csv_write(nullptr, 0, plain.data(), plain.size()), '\0');
  csv_write(field.data(), field.size(), plain.data(), plain.size());
  return field;
}

}  // namespace ttt
