#include "game/symmetry.hpp"

#include <algorithm>

#include "game/rules.hpp"

namespace ttt::game {

Cell Symmetry::operator()(Cell cell) const {
  if (mirrored) cell = Cell::at(cell.row(), 2 - cell.column());
  for (int turn = 0; turn < quarter_turns; ++turn) cell = Cell::at(cell.column(), 2 - cell.row());
  return cell;
}

CellSet Symmetry::operator()(CellSet cells) const {
  CellSet image;
  for (const Cell cell : cells) image = image.with((*this)(cell));
  return image;
}

Board Symmetry::operator()(const Board& board) const {
  Board image;
  for (const Cell cell : ~board.cells(Piece::kEmpty)) image = image.with((*this)(cell), board.at(cell));
  return image;
}

Symmetry to_standard(const Board& board) {
  Symmetry best;
  std::size_t least = kArrangements;
  for (const Symmetry symmetry : kSymmetries) {
    const std::size_t index = index_of(symmetry(board));
    if (index < least) best = symmetry;
    least = std::min(least, index);
  }
  return best;
}

const std::vector<Board>& standard_positions() {
  static const std::vector<Board> positions = [] {
    std::vector<Board> found = robot_positions();
    std::erase_if(found, [](const Board& board) { return standard(board) != board; });
    std::ranges::stable_sort(found, {}, [](const Board& board) { return -board.cells(Piece::kEmpty).size(); });
    return found;
  }();
  return positions;
}

}  // namespace ttt::game
