#include "replay/recorded_turn.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "replay/first_release.hpp"
#include "replay/read_result.hpp"

namespace ttt::replay {
namespace {

using hal::record::Entry;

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

std::optional<game::Board> true_board_in(const Entry& entry) {
  for (const hal::record::Record& record : entry.records) {
    if (!record.is("truth")) continue;
    const std::optional<game::Board> board = read_cells(record.fields["board"]).board();
    if (!board) throw record.fields["board"].wrong("a whole board");
    return board;
  }
  return std::nullopt;
}

std::optional<double> battery_volts_in(const std::vector<hal::record::Call>& calls) {
  const auto connect = std::ranges::find(calls, "connect", &hal::record::Call::name);
  if (connect == calls.end() || !connect->gave["battery_volts"]) return std::nullopt;
  return connect->gave["battery_volts"].number();
}

}  // namespace

const hal::record::Call* RecordedTurn::question() const {
  const auto found = std::ranges::find(calls, "choose", &hal::record::Call::name);
  return found == calls.end() ? nullptr : &*found;
}

std::optional<game::Choice> RecordedTurn::answer() const {
  const hal::record::Call* const asked = question();
  if (asked == nullptr || asked->error) return std::nullopt;
  return game::Choice{{asked->gave["move"].as<int>()}, asked->gave["rule"].text()};
}

bool RecordedTurn::reached(controller::Phase phase) const {
  return std::ranges::find(phases, phase, &PhaseStart::phase) != phases.end();
}

RecordedTurn TurnReader::decode(Entry entry) {
  const JsonValue start = entry.start();
  if (std::string text = start["config"].text(); text != config_text_) {
    config_ = read_recorded_config(text);
    for (const std::string& warning : config_.warnings) {
      if (warned_.insert(warning).second)
        on_gap_({Gap::Kind::kConfig, entry.line, fmt::format("{}:{}: {}", entry.file, entry.line, warning)});
    }
    config_text_ = std::move(text);
  }
  RecordedTurn turn{.at = start["at"].text(),
                    .simulated = start["simulated"].flag(),
                    .seed = start["seed"].natural(),
                    .strategy = start["strategy"].text(),
                    .config = config_.config,
                    .drivable = config_.drivable,
                    .true_board = true_board_in(entry),
                    .calls = calls_in(entry),
                    .phases = phases_in(entry),
                    .result = read_result(entry.end()["result"])};
  if (const JsonValue expected = start["expected"]) {
    turn.expected = controller::Expectation::parse(expected.text());
    if (!turn.expected) throw expected.wrong("a board and whose move it is");
  }
  const JsonValue planner = start["planner"];
  const motion::MechanismConfig& mechanism = turn.config.mechanisms.chosen();
  turn.same_planner = planner && planner["mechanism"].is(mechanism.name()) &&
                      planner["revision"].as<int>() == mechanism.planner_revision();
  turn.passes =
      passes_of(planner ? journeys_in(entry) : journeys_from_legs(turn.calls, config_.values, turn.result.code.name()),
                turn.phases);
  turn.battery_volts = battery_volts_in(turn.calls);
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
      // A kept turn is a test, which must not pass because its end is missing.
      const bool kept = std::ranges::any_of(entry->records, [](const auto& record) { return record.is("truth"); });
      on_gap_({entry->state == Entry::State::kTorn && !kept ? Gap::Kind::kTorn : Gap::Kind::kDamaged, line,
               entry->problem});
      continue;
    }
    const std::string where = fmt::format("{}:{}", entry->file, line);
    try {
      const std::string kind = entry->start()["kind"].text();
      if (kind == "plotter") return decode(std::move(*entry));
      if (const boards::TableKind* const table = config_.config.tables.find(kind))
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
