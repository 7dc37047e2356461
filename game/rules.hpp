#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "game/board.hpp"

namespace ttt::game {

enum class Outcome { kRobot, kVisitor, kDraw };

/// Returns "robot", "visitor" or "draw".
[[nodiscard]] std::string_view name(Outcome outcome);

[[nodiscard]] bool has_line(const Board& board, Piece side);

/// How the game ended, or nothing while it goes on.
[[nodiscard]] std::optional<Outcome> outcome(const Board& board);

/// The empty cells where `side` would complete a line.
[[nodiscard]] CellSet winning_cells(const Board& board, Piece side);

/// Whether some game, begun by either side, reaches this board.
[[nodiscard]] bool is_possible(const Board& board);

/// Whether `side` may move: the game is possible and unfinished, and `side` is not a piece ahead.
[[nodiscard]] bool may_move(const Board& board, Piece side);

/// Throws the refusal `impossible_board`, with the reason, unless is_possible().
void require_possible(const Board& board);

/// Throws the refusal `visitors_turn` if the robot is a piece ahead.
void require_robots_turn(const Board& board);

/// The 4,520 boards on which the robot may move, in a fixed order.
[[nodiscard]] const std::vector<Board>& robot_positions();

}  // namespace ttt::game
