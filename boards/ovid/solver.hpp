#pragma once

#include <unordered_map>

#include "boards/ovid/rules.hpp"

namespace ttt::boards {

/// This is what best play brings the side to move.
struct PositionValue {
  /// The sign is 1 for a win, -1 for a loss, and 0 for endless play.
  int sign = 0;
  /// The game ends after this many plies if the winner hurries and the loser holds out.
  int plies = 0;
};

struct State {
  Board board;
  Piece mover;
};

/// Solves one variant of Ovid's Game, working backwards from its finished positions.
class Solver {
 public:
  explicit Solver(const OvidRules& rules);

  /// Returns every state that a game can reach if X starts.
  [[nodiscard]] const std::vector<State>& states() const { return states_; }
  /// The board must be reachable with `mover` to move, whichever side started.
  [[nodiscard]] PositionValue value(const Board& board, Piece mover) const;
  /// Returns the quickest wins, or else every move that holds the draw, or else the slowest losses.
  [[nodiscard]] std::vector<Move> best_moves(const Board& board, Piece mover) const;

 private:
  const OvidRules& rules_;
  std::vector<State> states_;
  std::unordered_map<unsigned, std::size_t> places_;
  std::vector<PositionValue> values_;
};

}  // namespace ttt::boards
