#pragma once

#include "boards/grid/match.hpp"
#include "boards/table_kind.hpp"

namespace ttt::boards {

// A game is one entry of a turn log: a start record, a record for each move, and an end record.

struct GameStart {
  std::string table;
  std::string_view rules;
  /// This is empty if no strategy takes part.
  std::optional<std::string> strategy;
  bool simulated;
};

[[nodiscard]] JsonObject start_record(const GameStart& start);
[[nodiscard]] JsonObject move_record(const Match& match, const PlayedMove& played);
[[nodiscard]] JsonObject end_record(const Match& match);

/// Referees a whole entry again, by whichever of the `known` rules it names. Throws `log_damaged`.
[[nodiscard]] ReplayedGame replay_game(const hal::record::Entry& entry, const std::vector<const Rules*>& known);

[[nodiscard]] inline std::optional<int> number_of(std::optional<Cell> cell) {
  return cell ? std::optional(cell->number) : std::nullopt;
}
[[nodiscard]] inline std::optional<std::string_view> outcome_name(const Match& match) {
  return match.outcome() ? std::optional(game::name(*match.outcome())) : std::nullopt;
}

}  // namespace ttt::boards
