#include "boards/mole/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace ttt::boards {

namespace {

int count_differing(CellSet one, CellSet other) { return CellSet(one.bits() ^ other.bits()).size(); }

}  // namespace

std::string MoleRules::describe_move(const PlayedMove& played) const {
  const int cell = played.move.to.number;
  if (played.reaction_ms) return fmt::format("A hit, in {} ms! Cell {} is yours.", *played.reaction_ms, cell);
  return fmt::format("{} Cell {} is the mole's.", played.reason == "miss" ? "Too late." : "Wrong pad.", cell);
}

std::string MoleRules::describe_outcome(game::Outcome outcome) const {
  if (outcome == game::Outcome::kDraw) return Rules::describe_outcome(outcome);
  return outcome == game::Outcome::kVisitor ? "The player wins." : "The mole wins.";
}

Board nearest_position(const Board& board) {
  constexpr int kThreatWeight = 10;
  const auto distance = [&](const Board& other) {
    if (!(other.cells(Piece::kEmpty) & ~board.cells(Piece::kEmpty)).empty()) return std::numeric_limits<int>::max();
    int sum = 0;
    for (const Piece side : {Piece::kVisitor, Piece::kRobot}) {
      sum += count_differing(board.cells(side), other.cells(side)) +
             kThreatWeight * count_differing(game::winning_cells(board, side), game::winning_cells(other, side));
    }
    return sum;
  };
  return *std::ranges::min_element(game::robot_positions(), {}, distance);
}

}  // namespace ttt::boards
