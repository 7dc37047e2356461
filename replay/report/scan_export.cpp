#include "replay/report/scan_export.hpp"

#include <fmt/core.h>

#include "base/csv.hpp"
#include "replay/scan_table.hpp"

namespace ttt::replay {
namespace {

/// A turn reads the board at most three times, so at most two scans come before the one that counts.
constexpr std::size_t kEarlierScans = 2;

/// A number never gets exactly three decimals, which could be read as a group of thousands.
std::string number_field(std::optional<double> value) {
  if (!value) return ",";
  const std::string text = fmt::format("{}", *value);
  return text.size() > 4 && text[text.size() - 4] == '.' && text.find('e') == std::string::npos ? text + "0,"
                                                                                                : text + ",";
}

std::string cell_fields(const std::optional<vision::LightScan>& scan, double vision::LightValue::* part) {
  std::string fields;
  for (const game::Cell cell : game::kCells) fields += scan ? number_field(scan->cells[cell.index()].*part) : ",";
  return fields;
}

std::string scan_fields(const std::optional<vision::References>& references,
                        const std::optional<vision::LightScan>& scan) {
  return (references
              ? number_field(references->robot) + number_field(references->visitor) + number_field(references->empty)
              : ",,,") +
         cell_fields(scan, &vision::LightValue::value);
}

std::string first_columns() {
  std::string names;
  for (const std::string& column : scan_columns()) names += column + ",";
  return names + "at,file,line,board,status,move";
}

}  // namespace

std::string ScanExport::header() {
  std::string names = first_columns() + ",code,battery_volts,platform,drop,";
  for (std::size_t scan = 1; scan <= kEarlierScans; ++scan) {
    names += fmt::format("scan{0}_robot,scan{0}_visitor,scan{0}_empty,", scan);
    for (const game::Cell cell : game::kCells) names += fmt::format("scan{}_c{},", scan, cell.number);
  }
  return names + "scans";
}

bool ScanExport::wrote(std::string_view line) { return line.starts_with(first_columns()); }

void ScanExport::add(const Played& played) {
  const TurnReadings readings = played.readings();
  if (readings.scans() == 0) return;
  const controller::TurnResult& result = played.result;
  std::string row =
      scan_fields(readings.references, readings.scan) + cell_fields(readings.scan, &vision::LightValue::slack);
  row += fmt::format("{},{},{},{},{},{},{},{},", played.seed, csv_text(time_in_words(played), CsvQuotes::kAlways),
                     csv_text(printable(played.file), CsvQuotes::kAlways), played.line,
                     result.reading ? result.reading->text() : "", name(result.status),
                     result.move ? std::to_string(result.move->number) : "",
                     csv_text(printable(std::string(result.code.name()))));
  row += number_field(played.turn != nullptr ? played.turn->battery_volts : std::nullopt);
  row += number_field(readings.platform) + number_field(readings.drop);
  for (std::size_t scan = 0; scan < kEarlierScans; ++scan) {
    row += scan + 1 < readings.scans() ? scan_fields(readings.passes[scan].references, readings.passes[scan].scan)
                                       : scan_fields(std::nullopt, std::nullopt);
  }
  file_.write_line(row + std::to_string(readings.scans()));
  ++rows_;
}

}  // namespace ttt::replay
