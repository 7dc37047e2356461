#include "replay/scan_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/log.hpp"
#include "base/text.hpp"
#include "replay/error_codes.hpp"
#include "vision/error_codes.hpp"

namespace ttt::replay {
namespace {

constexpr std::size_t kReferences = 3;
constexpr std::size_t kNeeded = kReferences + 9;
constexpr std::size_t kSeedColumn = kNeeded + 9;
constexpr std::size_t kMostTitleLines = 200;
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
bool holds_nothing(const std::string& line, const CsvRow& row) {
  const auto blank = [](const std::string& text) { return text.empty(); };
  const auto numeric = [](const std::string& text) { return parse_figure(text).has_value(); };
  if (std::ranges::all_of(row.fields, blank) || line.starts_with("```")) return true;
  if (line.find("---") != std::string::npos && line.find_first_not_of("-+=|: \t") == std::string::npos) return true;
  // "#3" may also be a row's label, and "#N/A" a spreadsheet's error.
  return row.fields.front().starts_with('#') && std::ranges::count_if(row.fields, numeric) < 6;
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

/// A spreadsheet may write a seed as 1.0, 1e3 or 1,234. Returns nothing where digits may have been lost, as in
/// 1.23457E+11, and for 1.000, which could be two seeds.
std::optional<Seed> parse_seed(std::string_view text) {
  constexpr double kLargestExact = 1e15;
  constexpr double kLargestUnrounded = 1e5;
  Seed seed = 0;
  const auto [end, problem] = std::from_chars(text.begin(), text.end(), seed);
  if (problem == std::errc() && end == text.end()) return seed;
  const std::optional<Figure> figure = parse_figure(text);
  if (!figure || figure->value < 0) return std::nullopt;
  const bool whole = figure->value == std::floor(figure->value);
  if (figure->maybe_thousands) return whole ? std::nullopt : std::optional<Seed>(std::llround(1000 * figure->value));
  // With an exponent, the seed is exact only if it has no more digits than were written.
  const std::size_t exponent = text.find_first_of("eE");
  const double written = std::pow(10, static_cast<double>(std::min(exponent, text.size()) - 1));
  const double largest =
      exponent == std::string_view::npos ? kLargestExact : std::clamp(written, kLargestUnrounded, kLargestExact);
  return whole && figure->value < largest ? std::optional(static_cast<Seed>(figure->value)) : std::nullopt;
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

ScanTable::Header ScanTable::as_header(const CsvRow& row, char delimiter) {
  std::vector<std::string> exact;
  std::vector<std::string> loose;
  for (const std::string& text : row.fields) {
    exact.push_back(lower(text));
    loose.push_back(loose_name(text));
  }
  Header header{.delimiter = delimiter, .width = row.fields.size()};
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
  const std::size_t stamp = time_stamp_length(line);
  for (const char delimiter : kDelimiters) {
    headers.push_back(as_header(split_csv_row(line.substr(stamp), delimiter), delimiter));
    headers.back().stamped = stamp > 0;
  }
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
      const std::size_t stamp = time_stamp_length(*line);
      header = as_header(read_csv_row(line->substr(stamp), lines, header.delimiter), header.delimiter);
      header.stamped = stamp > 0;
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

/// Under a header that has no time stamp, a time with no arrow may be a column of its own.
std::string ScanTable::without_time_stamp(const std::string& line) const {
  const std::string_view stamp = std::string_view(line).substr(0, time_stamp_length(line));
  const bool arrow = stamp.find('>') != std::string_view::npos;
  return header_.stamped || header_.delimiter != ' ' || arrow ? line.substr(stamp.size()) : line;
}

std::string_view ScanTable::field(const CsvRow& row, std::size_t column) const {
  const std::optional<std::size_t> place = header_.places[column];
  return place && *place < row.fields.size() ? row.fields[*place] : std::string_view();
}

/// A field too many, such as half of a number with a decimal comma, has moved the others out of their columns. Text
/// that spills out of a last column of notes has not.
bool ScanTable::overflows(const CsvRow& row) const {
  if (row.fields.size() <= header_.width) return false;
  const std::size_t last_needed = **std::max_element(header_.places.begin(), header_.places.begin() + kNeeded);
  const auto beyond = std::span(row.fields).subspan(header_.width);
  const bool only_delimiters = std::ranges::all_of(beyond, &std::string::empty);
  if (last_needed + 1 == header_.width) return !only_delimiters;
  if (only_delimiters && header_.delimiter != ',') return false;
  const auto numeric = [](const std::string& text) { return parse_figure(text).has_value(); };
  return numeric(row.fields[last_needed + 1]);
}

controller::TurnResult result_without_cells() {
  controller::TurnResult result{.reading = vision::BoardReading()};
  result.fail(refusal(codes::kUnreadable,
                      "This row has no readings of the cells, as when its turn ended before the scan.",
                      "Replay the turn's log to see why."));
  return result;
}

bool ScanTable::lacks_cells(const CsvRow& row) const {
  for (std::size_t column = kReferences; column < kNeeded; ++column) {
    if (!field(row, column).empty()) return false;
  }
  return header_.places[kNeeded].has_value();
}

vision::LightScan ScanTable::read_scan(const CsvRow& row, std::size_t line) const {
  const auto bad_row = [&](const std::string& cause, const std::string& remedy) {
    return bad_input(codes::kBadRow, fmt::format("{}: line {}, {}", lines_.path(), line, cause), remedy);
  };
  if (overflows(row)) {
    throw bad_row(fmt::format("column {}: The row has {} fields, and the header has {}.", header_.width + 1,
                              row.fields.size(), header_.width),
                  "Take out the extra field. Where commas part the fields, write numbers with a decimal point.");
  }
  const std::size_t columns = lacks_cells(row) ? kReferences : kNeeded;
  std::vector<Figure> figures;
  for (std::size_t column = 0; column < columns; ++column) {
    const std::string_view text = field(row, column);
    const bool unclosed = row.open && header_.places[column] == row.fields.size() - 1;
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
  for (std::size_t at = 0; at < columns - kReferences; ++at) {
    scan.cells[at] = {values[kReferences + at], read_slack(row, kNeeded + at, line)};
  }
  return scan;
}

double ScanTable::read_slack(const CsvRow& row, std::size_t column, std::size_t line) const {
  const std::string_view text = field(row, column);
  if (text.empty()) return 0;
  if (const std::optional<Figure> figure = parse_figure(text)) return std::abs(figure->value);
  log::warn(fmt::format("{}: line {}, column {}: {} is not a number, and is passed over.", lines_.path(), line,
                        scan_columns()[column], quote(text)));
  return 0;
}

std::optional<Seed> ScanTable::read_seed(const CsvRow& row, std::size_t line) const {
  const std::string_view text = field(row, kSeedColumn);
  const std::optional<Seed> seed = parse_seed(text);
  if (!seed && !text.empty()) {
    log::warn(fmt::format(
        "{}: line {}, column seed: {} is not one exact whole number, and is passed over. Write it in plain digits.",
        lines_.path(), line, quote(text)));
  }
  return seed;
}

std::string_view ScanTable::other_purpose(const CsvRow& row) const {
  const auto label = std::ranges::find_if_not(row.fields, &std::string::empty);
  if (label != row.fields.end() && is_summary_label(*label)) return "sums up other rows";
  std::size_t filled = 0;
  for (std::size_t column = 0; column < kNeeded; ++column) {
    const std::string_view text = field(row, column);
    if (parse_figure(text) || text.find_first_of("0123456789") == 0) return {};
    if (!text.empty()) ++filled;
  }
  if (filled == 0 && row.fields.size() >= header_.width) return "has no readings";
  if (header_.stamped && row.fields.size() < kNeeded) return "is a message, not a scan";
  return filled == kNeeded && header_.just_read ? "names the units" : "";
}

std::optional<ScanRow> ScanTable::next() {
  while (const std::optional<std::string> line = lines_.next()) {
    ScanRow scan_row{.line = lines_.number()};
    const std::string text = without_time_stamp(*line);
    const CsvRow row = read_csv_row(text, lines_, header_.delimiter);
    if (holds_nothing(text, row)) continue;
    const std::string_view purpose = other_purpose(row);
    header_.just_read = false;
    try {
      scan_row.scan = read_scan(row, scan_row.line);
      scan_row.has_cells = !lacks_cells(row);
      scan_row.seed = read_seed(row, scan_row.line);
    } catch (const Error& error) {
      scan_row.problem = error;
    }
    if (std::optional<Header> again = scan_row.problem ? std::optional(best_header(*line)) : std::nullopt;
        again && again->missing.empty()) {
      adopt(std::move(*again));
    } else if (purpose.empty()) {
      return scan_row;
    } else {
      log::warn(fmt::format("{}: line {} {}, and is passed over.", lines_.path(), scan_row.line, purpose));
    }
  }
  return std::nullopt;
}

}  // namespace ttt::replay
