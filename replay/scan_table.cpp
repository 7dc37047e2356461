#include "replay/scan_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/log.hpp"
#include "base/text.hpp"
#include "replay/error_codes.hpp"

namespace ttt::replay {
namespace {

constexpr std::size_t kReferences = 3;
constexpr std::size_t kNeeded = kReferences + 9;
constexpr std::size_t kSeedColumn = kNeeded + 9;
constexpr std::size_t kMostTitleLines = 200;
constexpr std::size_t kMostLinesInField = 50;
constexpr double kLargestReading = 1e100;
constexpr std::string_view kWanted =
    "A scan table has a header row with the columns robot, visitor, empty and c1 to c9.";

/// "Cell 1 (raw)" is c1.
std::string loose_name(std::string_view typed) {
  std::string name = lower(trim(typed.substr(0, typed.find_first_of("(["))));
  std::erase_if(name, [](char letter) { return std::string_view(" _-#*:\n").find(letter) != std::string_view::npos; });
  if (name.starts_with("cell")) name.erase(1, 3);
  return name;
}

/// An empty row, a comment, or the rules and fences of Markdown.
bool holds_nothing(const std::string& line, const Fields& fields) {
  const auto blank = [](const std::string& text) { return text.empty(); };
  const auto numeric = [](const std::string& text) { return parse_figure(text).has_value(); };
  if (std::ranges::all_of(fields.texts, blank) || line.starts_with("```")) return true;
  if (line.find("---") != std::string::npos && line.find_first_not_of("-+=|: \t") == std::string::npos) return true;
  // "#3" may also be a row's label, and "#N/A" a spreadsheet's error.
  return fields.texts.front().starts_with('#') && std::ranges::count_if(fields.texts, numeric) < 6;
}

bool is_summary_label(const std::string& text) {
  constexpr std::array kLabels{"total", "totals", "grandtotal", "subtotal", "sum", "average", "mean", "median"};
  return text.size() < 16 && std::ranges::count(kLabels, loose_name(text)) > 0;
}

/// The other readings of a row settle whether "1,023" is about one or about a thousand.
std::vector<double> settle_thousands(const std::vector<Figure>& figures) {
  double scale = 0;
  for (const Figure& figure : figures) {
    if (!figure.maybe_thousands) scale = std::max(scale, std::abs(figure.value));
  }
  std::vector<double> values;
  values.reserve(figures.size());
  for (const Figure& figure : figures) {
    const bool thousands = figure.maybe_thousands && scale > std::sqrt(1000) * std::abs(figure.value);
    values.push_back(thousands ? std::round(1000 * figure.value) : figure.value);
  }
  return values;
}

std::optional<Seed> parse_seed(std::string_view text) {
  Seed seed = 0;
  const auto [end, problem] = std::from_chars(text.begin(), text.end(), seed);
  return problem == std::errc() && end == text.end() ? std::optional(seed) : std::nullopt;
}

}  // namespace

const std::vector<std::string>& scan_columns() {
  static const std::vector<std::string> kColumns = [] {
    std::vector<std::string> names{"robot", "visitor", "empty"};
    for (const char* stem : {"c", "slack"}) {
      for (const game::Cell cell : game::kCells) names.push_back(stem + std::to_string(cell.number));
    }
    names.emplace_back("seed");
    return names;
  }();
  return kColumns;
}

ScanTable::Header ScanTable::as_header(const Fields& fields, char delimiter) {
  std::vector<std::string> exact;
  std::vector<std::string> loose;
  for (const std::string& text : fields.texts) {
    exact.push_back(lower(text));
    loose.push_back(loose_name(text));
  }
  Header header{.delimiter = delimiter, .width = fields.texts.size()};
  for (const std::string& column : scan_columns()) {
    const std::vector<std::string>& names = std::ranges::count(exact, column) > 0 ? exact : loose;
    const auto count = std::ranges::count(names, column);
    const bool needed = header.places.size() < kNeeded;
    if (needed && count == 0) header.missing.push_back(column);
    if (needed && count > 1) header.doubled = column;
    const auto place = static_cast<std::size_t>(std::ranges::find(names, column) - names.begin());
    header.places.push_back(count == 1 ? std::optional(place) : std::nullopt);
  }
  return header;
}

ScanTable::Header ScanTable::best_header(const std::string& line) {
  std::vector<Header> headers;
  for (const char delimiter : kDelimiters) headers.push_back(as_header(split_fields(line, delimiter), delimiter));
  return *std::ranges::min_element(headers, {}, [](const Header& header) { return header.missing.size(); });
}

void ScanTable::adopt(Header header) {
  if (!header.doubled.empty()) {
    throw bad_input(
        codes::kBadHeader,
        fmt::format("{}:{}: The header has the column {} twice.", lines_.path(), lines_.number(), header.doubled),
        "Rename or remove one of them.");
  }
  header_ = std::move(header);
}

ScanTable::ScanTable(LineReader& lines) : lines_(lines) {
  std::vector<std::string> missing(kNeeded - 2);  // A line with fewer than three of the names is only a title.
  std::size_t nearest_line = 0;
  while (lines.number() < kMostTitleLines) {
    const std::optional<std::string> line = lines.next();
    if (!line) break;
    const std::size_t number = lines.number();
    Header header = best_header(*line);
    if (header.missing.size() < kNeeded) {  // The name of an extra column may run over several lines.
      header_.delimiter = header.delimiter;
      header = as_header(read_fields(*line), header.delimiter);
    }
    if (header.missing.empty()) {
      adopt(std::move(header));
      return;
    }
    if (header.missing.size() < missing.size()) {
      missing = header.missing;
      nearest_line = number;
    }
  }
  if (nearest_line == 0) {
    throw bad_input(codes::kNotATable, fmt::format("{} is neither a turn log nor a scan table.", lines.path()),
                    fmt::format("{} Save a spreadsheet as CSV first.", kWanted));
  }
  throw bad_input(
      codes::kBadHeader,
      fmt::format("{}:{}: The header has no column {}.", lines.path(), nearest_line, list_in_words(missing, "or")),
      std::string(kWanted));
}

Fields ScanTable::read_fields(std::string line) {
  Fields alone = split_fields(line, header_.delimiter);
  std::vector<std::string> more;
  while (alone.open && more.size() < kMostLinesInField && line.size() < LineReader::kLongestLine) {
    std::optional<std::string> next = lines_.next();
    if (!next) break;
    line += "\n" + more.emplace_back(std::move(*next));
    if (more.back().find('"') == std::string::npos) continue;
    Fields joined = split_fields(line, header_.delimiter);
    if (joined.stray_quote) break;
    if (!joined.open) return joined;
  }
  // The quote was never closed, and must not swallow the rows below it.
  for (; !more.empty(); more.pop_back()) lines_.put_back(std::move(more.back()));
  return alone;
}

std::string_view ScanTable::field(const Fields& fields, std::size_t column) const {
  const std::optional<std::size_t> place = header_.places[column];
  return place && *place < fields.texts.size() ? fields.texts[*place] : std::string_view();
}

/// A field too many, such as half of a number with a decimal comma, has moved the others out of their columns. Text
/// that spills out of a last column of notes has not.
bool ScanTable::overflows(const Fields& fields) const {
  if (fields.texts.size() <= header_.width) return false;
  const std::size_t last_needed = **std::max_element(header_.places.begin(), header_.places.begin() + kNeeded);
  const auto beyond = std::span(fields.texts).subspan(header_.width);
  const bool only_delimiters = std::ranges::all_of(beyond, &std::string::empty);
  if (last_needed + 1 == header_.width) return !only_delimiters;
  if (only_delimiters && header_.delimiter != ',') return false;
  const auto numeric = [](const std::string& text) { return parse_figure(text).has_value(); };
  return numeric(fields.texts[last_needed + 1]);
}

vision::LightScan ScanTable::read_scan(const Fields& fields, std::size_t line) const {
  const auto bad_row = [&](const std::string& cause, const std::string& remedy) {
    return bad_input(codes::kBadRow, fmt::format("{}: line {}, {}", lines_.path(), line, cause), remedy);
  };
  if (overflows(fields)) {
    throw bad_row(fmt::format("column {}: The row has {} fields, and the header has {}.", header_.width + 1,
                              fields.texts.size(), header_.width),
                  "Take out the extra field. Where commas part the fields, write numbers with a decimal point.");
  }
  std::vector<Figure> figures;
  for (std::size_t column = 0; column < kNeeded; ++column) {
    const std::string_view text = field(fields, column);
    const bool unclosed = fields.open && header_.places[column] == fields.texts.size() - 1;
    if (unclosed)
      throw bad_row(fmt::format("column {}: A quote is never closed.", scan_columns()[column]), "Take it out.");
    const std::optional<Figure> figure = parse_figure(text);
    if (!figure || std::abs(figure->value) > kLargestReading) {
      throw bad_row(fmt::format("column {}: {}.", scan_columns()[column],
                                text.empty() ? "The reading is missing" : quote(text) + " is not a reading"),
                    "Write a number there, or take the row out.");
    }
    figures.push_back(*figure);
  }
  const std::vector<double> values = settle_thousands(figures);
  vision::LightScan scan{{values[0], values[1], values[2]}};
  for (std::size_t at = 0; at < scan.cells.size(); ++at) {
    scan.cells[at] = {values[kReferences + at], std::abs(parse_number(field(fields, kNeeded + at)).value_or(0))};
  }
  return scan;
}

std::string_view ScanTable::other_purpose(const Fields& fields) const {
  const auto label = std::ranges::find_if_not(fields.texts, &std::string::empty);
  if (label != fields.texts.end() && is_summary_label(*label)) return "sums up other rows";
  std::size_t filled = 0;
  for (std::size_t column = 0; column < kNeeded; ++column) {
    const std::string_view text = field(fields, column);
    if (parse_figure(text) || text.find_first_of("0123456789") == 0) return {};
    if (!text.empty()) ++filled;
  }
  if (filled == 0 && fields.texts.size() >= header_.width) return "has no readings";
  return filled == kNeeded && header_.just_read ? "names the units" : "";
}

std::optional<ScanRow> ScanTable::next() {
  while (const std::optional<std::string> line = lines_.next()) {
    ScanRow row{.line = lines_.number()};
    const Fields fields = read_fields(*line);
    if (holds_nothing(*line, fields)) continue;
    const std::string_view purpose = other_purpose(fields);
    header_.just_read = false;
    try {
      row.scan = read_scan(fields, row.line);
      row.seed = parse_seed(field(fields, kSeedColumn));
    } catch (const Error& error) {
      row.problem = error;
    }
    if (std::optional<Header> again = row.problem ? std::optional(best_header(*line)) : std::nullopt;
        again && again->missing.empty()) {
      adopt(std::move(*again));
    } else if (purpose.empty()) {
      return row;
    } else {
      log::warn(fmt::format("{}: line {} {}, and is passed over.", lines_.path(), row.line, purpose));
    }
  }
  return std::nullopt;
}

}  // namespace ttt::replay
