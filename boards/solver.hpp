#pragma once

#include <unordered_map>

#include "base/random.hpp"
#include "boards/match.hpp"

namespace ttt::boards {

/// What best play brings the side to move.
struct PositionValue {
  /// 1 for a win, -1 for a loss, and 0 for endless play.
  int sign = 0;
  /// Until the win or the loss, with the winner in a hurry and the loser not.
  int plies = 0;
};

struct State {
  Board board;
  Piece mover;
};

/// One variant of Ovid's Game, solved backwards from its finished positions.
class Solver {
 public:
  explicit Solver(Rules rules);

  /// Every state that a game can reach if X starts.
  [[nodiscard]] const std::vector<State>& states() const { return states_; }
  /// The board must be reachable with `mover` to move, whichever side started.
  [[nodiscard]] PositionValue value(const Board& board, Piece mover) const;
  /// The quickest wins, or else every move that holds the draw, or else the slowest losses.
  [[nodiscard]] std::vector<Move> best_moves(const Board& board, Piece mover) const;

 private:
  Rules rules_;
  std::vector<State> states_;
  std::unordered_map<unsigned, std::size_t> places_;
  std::vector<PositionValue> values_;
};

}  // namespace ttt::boards
