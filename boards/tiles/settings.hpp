#pragma once

#include <array>

#include "boards/grid/players.hpp"
#include "boards/grid/rules.hpp"
#include "boards/tiles/logic.hpp"

namespace ttt::boards {

/// These are the faces of a tile, in the order of TilesSettings::degrees.
constexpr std::array<Piece, 3> kFaces{Piece::kEmpty, Piece::kVisitor, Piece::kRobot};

/// This is the [tiles] section of the config. bind() describes each key.
struct TilesSettings {
  Players players;
  int move_ms = 400;
  bool hold = true;
  /// Each box has an angle for each face.
  std::array<std::array<int, 3>, 9> degrees = [] {
    std::array<std::array<int, 3>, 9> all{};
    all.fill({90, 30, 150});
    return all;
  }();

  [[nodiscard]] std::vector<Setting> bind();
  /// Returns the command that makes the tiles show `board`.
  [[nodiscard]] core::TilesCommand command(const Board& board) const;
};

}  // namespace ttt::boards
