#pragma once

#include <memory>

#include "game/strategy.hpp"

namespace ttt::game {

/// The cells after which O can still get the best result that it can get now. O must have the move.
[[nodiscard]] CellSet sound_cells(const Board& board);

/// Looks each move up in the solved game: the quickest win, or else a draw, or else the slowest loss.
[[nodiscard]] std::unique_ptr<Strategy> make_perfect();

}  // namespace ttt::game
