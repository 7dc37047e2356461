#include "boards/grid/rules.hpp"

#include <fmt/core.h>

namespace ttt::boards {

Board after(const Board& board, const Move& move) {
  return (move.from ? board.with(*move.from, Piece::kEmpty) : board).with(move.to, move.side);
}

std::vector<Move> Rules::moves(const Board& board, Piece side) const {
  std::vector<Move> all;
  if (game::outcome(board)) return all;
  for (const Cell to : board.cells(Piece::kEmpty)) all.push_back({side, std::nullopt, to});
  return all;
}

std::string Rules::describe_move(const PlayedMove& played) const {
  const auto& [side, from, to] = played.move;
  return fmt::format("{} {} cell {}{}.", letter(side),
                     from ? fmt::format("goes from cell {} to", from->number) : "takes", to.number,
                     played.reason.empty() ? "" : fmt::format(" ({})", played.reason));
}

std::string Rules::describe_outcome(game::Outcome outcome) const {
  if (outcome == game::Outcome::kDraw) return "A draw.";
  return outcome == game::Outcome::kVisitor ? "X wins." : "O wins.";
}

}  // namespace ttt::boards
