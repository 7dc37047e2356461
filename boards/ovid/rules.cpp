#include "boards/ovid/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "game/lines.hpp"

namespace ttt::boards {

CellSet OvidRules::reach(Cell from) const {
  CellSet cells;
  for (const Cell to : ~CellSet().with(from)) {
    const int rows = std::abs(to.row() - from.row());
    const int columns = std::abs(to.column() - from.column());
    const bool neighbour = rows <= 1 && columns <= 1;
    const bool on_a_line = std::ranges::any_of(
        game::kLineBits, [&](unsigned line) { return CellSet(line).contains(from) && CellSet(line).contains(to); });
    const bool slides = variant_ == Variant::kKing || (variant_ == Variant::kLines ? on_a_line : rows + columns == 1);
    if (variant_ == Variant::kFree || (neighbour && slides)) cells = cells.with(to);
  }
  return cells;
}

std::vector<Move> OvidRules::moves(const Board& board, Piece side) const {
  if (game::outcome(board) || board.cells(side).size() < kTokensEach) return Rules::moves(board, side);
  std::vector<Move> all;
  for (const Cell from : board.cells(side)) {
    for (const Cell to : reach(from) & board.cells(Piece::kEmpty)) all.push_back({side, from, to});
  }
  return all;
}

std::string OvidRules::title() const { return fmt::format("Ovid's Game with {} moves", name_); }

std::string OvidRules::describe_outcome(game::Outcome outcome) const {
  return outcome == game::Outcome::kDraw ? "A draw: the same position has come up three times."
                                         : Rules::describe_outcome(outcome);
}

const std::array<OvidRules, 4>& ovid_variants() {
  using Variant = OvidRules::Variant;
  static const std::array<OvidRules, 4> kVariants{{{Variant::kOrthogonal, "orthogonal"},
                                                   {Variant::kLines, "lines"},
                                                   {Variant::kKing, "king"},
                                                   {Variant::kFree, "free"}}};
  return kVariants;
}

std::vector<std::string> ovid_variant_names() {
  std::vector<std::string> names;
  for (const OvidRules& rules : ovid_variants()) names.emplace_back(rules.name());
  return names;
}

}  // namespace ttt::boards
