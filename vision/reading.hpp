#pragma once

#include <array>
#include <optional>
#include <string>

#include "game/board.hpp"

namespace ttt::vision {

struct CellReading {
  /// There is no value if the cell could not be read.
  std::optional<game::Piece> piece;
  /// Confidence runs from 0, for a toss-up, to 1.
  double confidence = 0;
};

/// What a sensor made of the nine cells.
struct BoardReading {
  std::array<CellReading, 9> cells;

  /// Makes the reading of a board that is known for sure.
  [[nodiscard]] static BoardReading of(const game::Board& board);

  [[nodiscard]] game::CellSet unread() const;
  /// Returns the board, or nothing unless every cell was read.
  [[nodiscard]] std::optional<game::Board> board() const;
  /// Returns nine characters, with `?` for a cell that could not be read.
  [[nodiscard]] std::string text() const;
};

}  // namespace ttt::vision
