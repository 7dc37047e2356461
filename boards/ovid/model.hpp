#pragma once

#include "boards/grid/model.hpp"
#include "boards/ovid/settings.hpp"

namespace ttt::boards {

class OvidModel : public Model {
 public:
  OvidModel(const OvidSettings& settings, Seed seed);

  /// Lifts the token that is there, after putting back any that is in the hand. On an empty cell it puts down the one
  /// in the hand, or a new one.
  void tap(Cell cell, Piece side) override;
  /// Lifts and puts down tokens until they lie as on `board`, with none in the hand.
  void lay_out(const Board& board);
  [[nodiscard]] Board board() const override { return seated_; }

  /// Bits 0 to 8 are the holes' first contacts, and bits 9 to 17 their second ones.
  [[nodiscard]] unsigned closed() { return contacts(); }

 private:
  void change(Cell cell, Piece piece);
  void sense(CellSet magnets_near);

  OvidSettings settings_;
  Board seated_;
  /// The tokens will lie like this once the hands are done.
  Board planned_;
  Piece in_hand_ = Piece::kEmpty;
  Cell lifted_from_{1};
};

}  // namespace ttt::boards
