#pragma once

#include "base/json_object.hpp"
#include "boards/table.hpp"
#include "hal/record/log_reader.hpp"

namespace ttt::boards {

// A game is one entry of a turn log: a start record, a record for each move, and an end record.

struct GameStart {
  /// "tiles", "ovid" or "mole".
  std::string table;
  Rules rules;
  /// Nothing if none takes part.
  std::optional<std::string> strategy;
  bool simulated;
};

[[nodiscard]] JsonObject start_record(const GameStart& start);
[[nodiscard]] JsonObject move_record(const Match& match, const Played& played);
[[nodiscard]] JsonObject end_record(const Match& match);

struct ReplayedGame {
  std::string table;
  std::string at;
  Match match;
  /// Where the rules disagree with the log.
  std::optional<std::string> difference;
};

/// Referees a whole entry again. Throws `log_damaged`.
[[nodiscard]] ReplayedGame replay_game(const hal::record::Entry& entry);

[[nodiscard]] inline std::string letter(Piece side) { return {static_cast<char>(side)}; }
[[nodiscard]] inline std::optional<int> number_of(std::optional<Cell> cell) {
  return cell ? std::optional(cell->number) : std::nullopt;
}
[[nodiscard]] inline std::optional<std::string_view> outcome_name(const Match& match) {
  return match.outcome() ? std::optional(game::name(*match.outcome())) : std::nullopt;
}

}  // namespace ttt::boards
