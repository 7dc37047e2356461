#include "game/strategy.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "game/error_codes.hpp"

namespace ttt::game {

Choice ask(Strategy& strategy, const Board& board, Random& random) {
  Choice choice = strategy.choose(board, random);
  const bool exists = choice.cell.number >= 1 && choice.cell.number <= 9;
  if (exists && board.at(choice.cell) == Piece::kEmpty) return choice;
  throw fault(codes::kStrategyIllegalMove,
              fmt::format("The strategy {} chose cell {} on the board {}, and that cell {}.", strategy.name(),
                          choice.cell.number, board.text(), exists ? "is taken" : "does not exist"),
              fmt::format("Make it choose an empty one: {}.", cells_in_words(board.cells(Piece::kEmpty))));
}

}  // namespace ttt::game
