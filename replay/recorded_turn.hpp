#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/random.hpp"
#include "boards/table_kind.hpp"
#include "controller/config/config.hpp"
#include "controller/referee.hpp"
#include "controller/result.hpp"
#include "hal/record/playback.hpp"

namespace ttt::replay {

struct PhaseStart {
  controller::Phase phase;
  hal::Milliseconds time;
  std::size_t line;
};

/// One whole turn of the plotter, as its log has it.
struct RecordedTurn {
  hal::record::Entry entry;
  /// The local time of day, as in "2026-03-14T15:00:07+01:00".
  std::string at;
  bool simulated = false;
  Seed seed = 0;
  /// Only to be shown. Neither this nor any path in `config` may be opened or run.
  std::string strategy;
  controller::Config config;
  /// What the referee expected, for a turn at an exhibition.
  std::optional<controller::Expectation> expected;
  std::vector<hal::record::Call> calls;
  std::vector<PhaseStart> phases;
  controller::TurnResult result;
};

/// This is one whole game of a table other than the plotter, which that table's kind has refereed again.
struct RecordedGame {
  std::string file;
  std::size_t line = 0;
  boards::ReplayedGame replayed;
};

using LogEntry = std::variant<RecordedTurn, RecordedGame>;

/// A gap is a stretch of a log that holds no whole entry of a kind that this program knows.
struct Gap {
  enum class Kind { kTorn, kDamaged, kUnknownTable };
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
  /// The last config, which most turns share.
  std::string config_text_;
  controller::Config config_;
};

}  // namespace ttt::replay
