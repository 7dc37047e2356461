#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "game/board.hpp"

namespace ttt::game {

/// One of the eight ways to turn or mirror the board.
struct Symmetry {
  int quarter_turns = 0;
  bool mirrored = false;

  [[nodiscard]] Cell operator()(Cell cell) const;
  [[nodiscard]] CellSet operator()(CellSet cells) const;
  [[nodiscard]] Board operator()(const Board& board) const;
};

/// The first symmetry leaves the board as it is.
constexpr std::array<Symmetry, 8> kSymmetries{
    {{0, false}, {1, false}, {2, false}, {3, false}, {0, true}, {1, true}, {2, true}, {3, true}}};

// Nine cells with three states each can be arranged in this many ways.
constexpr std::size_t kArrangements = 19683;

/// A number below kArrangements that no other board has.
[[nodiscard]] inline std::size_t index_of(const Board& board) {
  static constexpr auto kTernary = [] {
    std::array<std::uint16_t, 512> values{};
    for (std::size_t bits = 1; bits < values.size(); ++bits) {
      values[bits] = static_cast<std::uint16_t>(3 * std::size_t{values[bits / 2]} + bits % 2);
    }
    return values;
  }();
  return kTernary[board.cells(Piece::kVisitor).bits()] + std::size_t{2} * kTernary[board.cells(Piece::kRobot).bits()];
}

/// Of all the turned and mirrored images of a board, one is its standard form. This returns the symmetry that leads
/// from `board` to that form.
[[nodiscard]] Symmetry to_standard(const Board& board);
[[nodiscard]] inline Board standard(const Board& board) { return to_standard(board)(board); }

/// The standard boards among robot_positions(), those with the fewest pieces first.
[[nodiscard]] const std::vector<Board>& standard_positions();

}  // namespace ttt::game
