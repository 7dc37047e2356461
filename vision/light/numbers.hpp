#pragma once

#include "game/board.hpp"

namespace ttt::vision {

/// Returns whether the robot would have a turn to play if one piece that is read as `seen` were the other side's.
[[nodiscard]] inline bool one_swap_gives_a_turn(const game::Board& board, game::Piece seen) {
  const int lead = board.cells(game::Piece::kVisitor).size() - board.cells(game::Piece::kRobot).size();
  const int true_lead = lead + (seen == game::Piece::kRobot ? 2 : -2);
  return true_lead == 0 || true_lead == 1;
}

}  // namespace ttt::vision
