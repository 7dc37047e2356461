#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "replay/recorded_turn.hpp"
#include "replay/turn_readings.hpp"

namespace ttt::replay {

/// This is one turn of a log or one row of a scan table, after it was played.
struct Played {
  std::string file;
  std::size_t line = 0;
  Seed seed = 0;
  controller::TurnResult result;
  vision::LightRules rules;
  /// This is null for a row.
  const RecordedTurn* turn = nullptr;
  /// These three are as in Replayed.
  std::optional<hal::record::Difference> difference;
  std::optional<hal::record::Difference> motion_difference;
  std::string caveat;

  [[nodiscard]] TurnReadings readings() const;
  [[nodiscard]] std::string outcome_in_words() const;
  [[nodiscard]] JsonObject json() const;
  /// Returns one line, and a further line for a difference or a caveat. `in_detail` adds every reading.
  [[nodiscard]] std::string text(bool in_detail) const;
};

/// A tally holds the counts of a whole replay.
struct Tally {
  std::size_t files = 0;
  std::size_t turns = 0;
  std::size_t scans = 0;
  std::size_t differing = 0;
  std::size_t motion_differing = 0;
  /// The motion of these turns differs without that being a finding.
  std::size_t other_motion = 0;
  std::size_t partly_judged = 0;
  std::size_t kept = 0;
  std::size_t kept_misread = 0;
  /// These are indexed by controller::Status.
  std::array<std::size_t, 4> statuses{};
  std::size_t torn = 0;
  /// This counts the rows and turns that could not be played.
  std::size_t bad = 0;
  std::size_t bad_files = 0;
  /// These count the games of tables other than the plotter.
  std::size_t games = 0;
  std::size_t games_differing = 0;
  /// This counts records of a kind that this program does not know.
  std::size_t other_tables = 0;

  [[nodiscard]] std::size_t of(controller::Status status) const {
    return statuses.at(static_cast<std::size_t>(status));
  }
  void add(const Played& played);
  [[nodiscard]] JsonObject json() const;
  /// Returns the counts as a few sentences.
  [[nodiscard]] std::string words() const;
};

/// Returns text from a log or a table without the control characters that would act on a terminal.
[[nodiscard]] std::string printable(std::string text);

/// Returns a time such as "2026-03-14 15:00:07", or nothing for a row.
[[nodiscard]] std::string time_in_words(const Played& played);

}  // namespace ttt::replay
