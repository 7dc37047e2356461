#pragma once

#include <array>

#include "boards/grid/rules.hpp"

namespace ttt::boards {

/// These are the rules of Ovid's Game. Each side places three tokens, and from then on moves one at each turn.
class OvidRules final : public Rules {
 public:
  static constexpr int kTokensEach = 3;

  /// The variants differ in where a token may go.
  enum class Variant {
    kOrthogonal,  ///< It goes one step along a row or a column.
    kLines,       ///< It goes one step along a row, a column or one of the two diagonals.
    kKing,        ///< It goes to any neighbour.
    kFree,        ///< It goes to any empty cell.
  };

  OvidRules(Variant variant, std::string_view name) noexcept : variant_(variant), name_(name) {}

  /// Returns where the token on `from` could go on an empty board.
  [[nodiscard]] CellSet reach(Cell from) const;

  [[nodiscard]] std::string_view name() const override { return name_; }
  [[nodiscard]] bool pieces_move() const override { return true; }
  [[nodiscard]] std::vector<Move> moves(const Board& board, Piece side) const override;
  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::string_view typing_hint() const override { return "a cell, or two to move a token, as in 1 4"; }
  [[nodiscard]] std::string describe_outcome(game::Outcome outcome) const override;

 private:
  Variant variant_;
  std::string_view name_;
};

[[nodiscard]] const std::array<OvidRules, 4>& ovid_variants();
[[nodiscard]] std::vector<std::string> ovid_variant_names();

}  // namespace ttt::boards
