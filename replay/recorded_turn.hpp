#pragma once

#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "base/random.hpp"
#include "boards/table_kind.hpp"
#include "controller/config/config.hpp"
#include "controller/referee.hpp"
#include "controller/result.hpp"
#include "hal/record/playback.hpp"
#include "replay/recorded_config.hpp"
#include "replay/sightings.hpp"

namespace ttt::replay {

/// This is one whole turn of the plotter, as its log has it.
struct RecordedTurn {
  hal::record::Entry entry;
  /// This is the local time at which it began, as in "2026-03-14T15:00:07+01:00".
  std::string at;
  bool simulated = false;
  Seed seed = 0;
  /// This is only a name. Neither it nor any path in `config` may be opened or run.
  std::string strategy;
  controller::Config config;
  /// This is false if today's limits refuse `config`, so that no motion can be planned with it.
  bool drivable = true;
  /// This is true if the revision of the planner that made the log is today's.
  bool same_planner = false;
  /// At an exhibition, the referee expected this.
  std::optional<controller::Expectation> expected;
  /// For a turn that `ttt keep` saved, this is the board that really lay on the table.
  std::optional<game::Board> true_board;
  std::vector<hal::record::Call> calls;
  std::vector<PhaseStart> phases;
  std::vector<Pass> passes;
  std::optional<double> battery_volts;
  controller::TurnResult result;

  /// Returns the call that asked the strategy for a move, or null if it was not asked.
  [[nodiscard]] const hal::record::Call* question() const;
  /// Returns the move that the strategy gave, even if the robot then failed to make it.
  [[nodiscard]] std::optional<game::Choice> answer() const;
  [[nodiscard]] bool reached(controller::Phase phase) const;
};

/// This is one whole game of a table other than the plotter, which that table's kind has refereed again.
struct RecordedGame {
  std::string file;
  std::size_t line = 0;
  boards::ReplayedGame replayed;
};

using LogEntry = std::variant<RecordedTurn, RecordedGame>;

/// A gap is a part of a log that cannot be used as it stands. After kConfig the turn still follows, and later turns
/// with the same trouble are not reported again.
struct Gap {
  enum class Kind { kTorn, kDamaged, kUnknownTable, kConfig };
  Kind kind;
  std::size_t line;
  /// The message begins with the file and line.
  std::string message;
};

/// Reads the turns and games of a log, one at a time.
class TurnReader {
 public:
  /// `on_gap` is told of whatever is passed over.
  TurnReader(LineReader& lines, std::function<void(const Gap&)> on_gap) : log_(lines), on_gap_(std::move(on_gap)) {}

  /// Returns the next turn or game. Throws as LogReader::next() does.
  [[nodiscard]] std::optional<LogEntry> next_entry();
  /// Returns the next turn of the plotter, and passes over games.
  [[nodiscard]] std::optional<RecordedTurn> next();

 private:
  [[nodiscard]] RecordedTurn decode(hal::record::Entry entry);

  hal::record::LogReader log_;
  std::function<void(const Gap&)> on_gap_;
  /// Most turns share their config with the one before, so the last one is kept.
  std::optional<std::string> config_text_;
  RecordedConfig config_;
  std::set<std::string> warned_;
};

}  // namespace ttt::replay
