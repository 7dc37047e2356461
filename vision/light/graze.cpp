#include "vision/light/graze.hpp"

#include <cmath>

#include "vision/light/numbers.hpp"
#include "vision/light/shadow.hpp"

namespace ttt::vision {
namespace {

using game::Piece;

/// A cell that leans less than this share of the way to the outer piece is not worth a search.
constexpr double kLeastLean = 0.1;

}  // namespace

Piece outer_piece(const References& references) {
  return std::abs(references.robot - references.empty) > std::abs(references.visitor - references.empty)
             ? Piece::kRobot
             : Piece::kVisitor;
}

std::optional<game::Cell> maybe_grazed(const LightScan& scan, const LightRules& rules) {
  const References& references = scan.references;
  const Piece outer = outer_piece(references);
  const Piece middle = outer == Piece::kRobot ? Piece::kVisitor : Piece::kRobot;
  // A search must not find a shadow instead of the outer piece.
  if (!references.has_piece_in_middle() || shadow_can_fake(references, middle, outer, rules)) return std::nullopt;
  const auto lean = [&](game::Cell cell) {
    return (scan.cells.at(cell.index()).value - references.of(middle)) / (references.of(outer) - references.of(middle));
  };

  const BoardReading reading = classify(scan, rules);
  if (const game::CellSet unread = reading.unread(); !unread.empty()) {
    const game::Cell cell = unread.nth(0);
    return unread.size() == 1 && lean(cell) > rules.margin && lean(cell) < 1 - rules.margin ? std::optional(cell)
                                                                                            : std::nullopt;
  }
  const game::Board board = reading.board().value();
  if (!one_swap_gives_a_turn(board, middle)) return std::nullopt;
  std::optional<game::Cell> furthest;
  for (const game::Cell cell : board.cells(middle)) {
    if (lean(cell) > (furthest ? lean(*furthest) : kLeastLean)) furthest = cell;
  }
  return furthest;
}

}  // namespace ttt::vision
