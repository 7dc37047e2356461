#include "replay/report/reading_export.hpp"

#include <fmt/core.h>

#include "base/csv.hpp"

namespace ttt::replay {

void ReadingExport::add(const Played& played) {
  const std::string turn =
      fmt::format("{},{},{},{},{}", csv_text(time_in_words(played)), csv_text(printable(played.file)), played.line,
                  name(played.result.status), csv_text(printable(std::string(played.result.code.name()))));
  if (played.turn != nullptr && played.turn->battery_volts)
    file_.write_line(fmt::format("{},,,battery,{},,", turn, *played.turn->battery_volts));
  const TurnReadings readings = played.readings();
  for (std::size_t pass = 0; pass < readings.passes.size(); ++pass) {
    for (const ShownReading& reading : readings.passes[pass].readings) {
      file_.write_line(fmt::format("{},{},{},{},{},{},{}", turn, pass + 1, name(reading.question), reading.name(),
                                   reading.light.value, reading.light.slack,
                                   reading.piece ? static_cast<char>(*reading.piece) : '?'));
    }
  }
}

}  // namespace ttt::replay
