#pragma once

#include "boards/core/tiles.hpp"
#include "boards/table.hpp"

namespace ttt::boards {

struct TilesSpec {
  Players players = Players::kVisitorFirst;
  int move_ms = 0;
  bool hold = false;
  /// For each box: blank, X and O.
  std::array<std::array<int, 3>, 9> degrees{};

  /// The orders that make the tiles show `board`.
  [[nodiscard]] core::TilesOrders orders(const Board& board) const;
};

/// The faces of a tile, in the order of TilesSpec::degrees.
constexpr std::array<Piece, 3> kFaces{Piece::kEmpty, Piece::kVisitor, Piece::kRobot};

/// Tic-tac-toe on nine buttons and nine servos. After a game, any button begins the next.
class Tiles : public Table {
 public:
  Tiles(const Parts& parts, const TilesSpec& spec);

  void step(game::Strategy& strategy) override;
  [[nodiscard]] bool uses_strategy() const override { return !two_people(); }

 private:
  void take_press(CellSet pressed);

  TilesSpec spec_;
  std::optional<Board> sent_;
};

}  // namespace ttt::boards
