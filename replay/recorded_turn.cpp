#include "replay/recorded_turn.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "base/text.hpp"
#include "controller/config/settings.hpp"
#include "replay/read_result.hpp"

namespace ttt::replay {
namespace {

using hal::record::Entry;

/// A config as config_text() wrote it, less the keys that only another version of the program knows.
std::string known_keys_of(const std::string& text) {
  controller::Config any;
  const std::vector<Setting> known = controller::settings(any);
  std::istringstream lines(text);
  std::string kept;
  std::string section;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('[')) section = line.substr(1, line.find(']') - 1);
    const std::size_t equals = line.find('=');
    if (equals == std::string::npos) continue;
    const std::string name = (section.empty() ? "" : section + ".") + std::string(trim(line.substr(0, equals)));
    if (std::ranges::find(known, name, &Setting::name) != known.end()) kept += name + line.substr(equals) + "\n";
  }
  return kept;
}

std::vector<PhaseStart> phases_in(const Entry& entry) {
  std::vector<PhaseStart> phases;
  for (const hal::record::Record& record : entry.records) {
    if (!record.is("phase")) continue;
    for (const controller::Phase phase : controller::kPhases) {
      if (record.fields["name"].is(name(phase))) phases.push_back({phase, time_of(record), record.line});
    }
  }
  return phases;
}

}  // namespace

RecordedTurn TurnReader::decode(Entry entry) {
  const JsonValue start = entry.start();
  if (std::string text = start["config"].text(); text != config_text_) {
    config_ = controller::parse_config(known_keys_of(text), "the recorded config");
    config_text_ = std::move(text);
  }
  RecordedTurn turn{.at = start["at"].text(),
                    .simulated = start["simulated"].flag(),
                    .seed = start["seed"].natural(),
                    .strategy = start["strategy"].text(),
                    .config = config_,
                    .calls = calls_in(entry),
                    .phases = phases_in(entry),
                    .result = read_result(entry.end()["result"])};
  if (const JsonValue expected = start["expected"]) {
    turn.expected = controller::Expectation::parse(expected.text());
    if (!turn.expected) throw expected.wrong("a board and whose move it is");
  }
  turn.entry = std::move(entry);
  return turn;
}

std::optional<RecordedTurn> TurnReader::next() {
  while (std::optional<LogEntry> entry = next_entry()) {
    if (auto* const turn = std::get_if<RecordedTurn>(&*entry)) return std::move(*turn);
  }
  return std::nullopt;
}

std::optional<LogEntry> TurnReader::next_entry() {
  while (std::optional<Entry> entry = log_.next()) {
    const std::size_t line = entry->line;
    if (entry->state != Entry::State::kWhole) {
      on_gap_({entry->state == Entry::State::kTorn ? Gap::Kind::kTorn : Gap::Kind::kDamaged, line, entry->problem});
      continue;
    }
    const std::string where = fmt::format("{}:{}", entry->file, line);
    try {
      const std::string kind = entry->start()["kind"].text();
      if (kind == "plotter") return decode(std::move(*entry));
      if (const boards::TableKind* const table = config_.tables.find(kind))
        return RecordedGame{entry->file, line, table->replay(*entry)};
      on_gap_(
          {Gap::Kind::kUnknownTable, line, fmt::format("{}: This is a record of the table {}.", where, quote(kind))});
    } catch (const Error& error) {
      on_gap_({Gap::Kind::kDamaged, line, fmt::format("{}: The turn is left out. {}", where, error.what())});
    }
  }
  return std::nullopt;
}

}  // namespace ttt::replay
