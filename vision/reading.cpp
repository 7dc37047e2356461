#include "vision/reading.hpp"

namespace ttt::vision {

BoardReading BoardReading::of(const game::Board& board) {
  BoardReading reading;
  for (const game::Cell cell : game::kCells) reading.cells[cell.index()] = {board.at(cell), 1};
  return reading;
}

game::CellSet BoardReading::unread() const {
  game::CellSet found;
  for (const game::Cell cell : game::kCells) {
    if (!cells[cell.index()].piece) found = found.with(cell);
  }
  return found;
}

std::optional<game::Board> BoardReading::board() const {
  if (!unread().empty()) return std::nullopt;
  game::Board result;
  for (const game::Cell cell : game::kCells) result = result.with(cell, *cells[cell.index()].piece);
  return result;
}

std::string BoardReading::text() const {
  std::string result;
  for (const CellReading& cell : cells) result += cell.piece ? static_cast<char>(*cell.piece) : '?';
  return result;
}

}  // namespace ttt::vision
