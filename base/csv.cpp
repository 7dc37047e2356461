#include "base/csv.hpp"

#include <csv.h>

#include <algorithm>
#include <memory>
#include <new>
#include <optional>

#include "base/line_reader.hpp"
#include "base/replace.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

struct CsvSplit {
  CsvRow row;
  bool keeps_empty = true;
};

/// libcsv passes null for an empty field that has no quotes.
void add_csv_field(void* text, std::size_t size, void* target) {
  CsvSplit& split = *static_cast<CsvSplit*>(target);
  if (text != nullptr) {
    split.row.fields.emplace_back(trim({static_cast<const char*>(text), size}));
  } else if (split.keeps_empty) {
    split.row.fields.emplace_back();
  }
}

}  // namespace

CsvRow split_csv_row(std::string_view text, char delimiter) {
  std::string spaced(delimiter == ' ' ? trim(text) : text);
  if (delimiter == ' ') std::ranges::replace(spaced, '\t', ' ');
  // libcsv looks for a field's opening quote only past ordinary spaces.
  replace_all(spaced, "\u00A0\"", " \"");
  text = spaced;
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_EMPTY_IS_NULL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> cleanup(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
  csv_set_term_func(&parser, [](unsigned char) { return 0; });

  CsvSplit split{.keeps_empty = delimiter != ' '};
  std::vector<std::string>& fields = split.row.fields;
  // libcsv stops at a misplaced quote, as in 5" screen. The rest of that field is taken as it is, and the row goes on.
  for (;;) {
    text.remove_prefix(csv_parse(&parser, text.data(), text.size(), add_csv_field, nullptr, &split));
    if (text.empty()) break;
    if (csv_error(&parser) != CSV_EPARSE) throw std::bad_alloc();
    const std::size_t end = text.find(delimiter);
    const std::string_view rest = trim(text.substr(0, end));
    split.row.stray_quote = split.row.stray_quote || (parser.quoted != 0 && !rest.empty());
    csv_fini(&parser, add_csv_field, nullptr, &split);
    fields.back() += rest;
    if (end == std::string_view::npos) return std::move(split.row);
    text.remove_prefix(end + 1);
    if (trim(text).empty() && text.find(delimiter) == std::string_view::npos) {
      fields.emplace_back();
      return std::move(split.row);
    }
  }
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_EMPTY_IS_NULL);
  split.row.open = csv_fini(&parser, add_csv_field, nullptr, &split) != 0;
  csv_set_opts(&parser, 0);
  if (split.row.open) csv_fini(&parser, add_csv_field, nullptr, &split);
  if (fields.empty()) fields.emplace_back();
  return std::move(split.row);
}

CsvRow read_csv_row(std::string line, LineReader& lines, char delimiter) {
  constexpr std::size_t kMostLinesInField = 50;
  CsvRow alone = split_csv_row(line, delimiter);
  std::vector<std::string> more;
  while (alone.open && more.size() < kMostLinesInField && line.size() < LineReader::kLongestLine) {
    std::optional<std::string> next = lines.next();
    if (!next) break;
    line += "\n" + more.emplace_back(std::move(*next));
    if (more.back().find('"') == std::string::npos) continue;
    CsvRow joined = split_csv_row(line, delimiter);
    if (joined.stray_quote) break;
    if (!joined.open) return joined;
  }
  // The quote was never closed, and must not swallow the rows below it.
  for (; !more.empty(); more.pop_back()) lines.put_back(std::move(more.back()));
  return alone;
}

std::string csv_text(std::string_view text, CsvQuotes quotes) {
  std::string plain = (trim(text).find_first_of("=+-@") == 0 ? "'" : "") + std::string(text);
  // Some spreadsheets part the fields at semicolons or tabs, whatever the file uses.
  if (quotes == CsvQuotes::kWhereNeeded && plain.find_first_of(",;\t\"\r\n") == std::string::npos) return plain;
  std::string field(csv_write(nullptr, 0, plain.data(), plain.size()), '\0');
  csv_write(field.data(), field.size(), plain.data(), plain.size());
  return field;
}

}  // namespace ttt
