#pragma once

#include "boards/grid/model.hpp"
#include "boards/tiles/settings.hpp"

namespace ttt::boards {

class TilesModel : public Model {
 public:
  /// The boxes are built to the angles in `settings`.
  TilesModel(const TilesSettings& settings, Seed seed) : Model(seed), settings_(settings) {}

  void tap(Cell cell, Piece /*side*/) override { press(CellSet().with(cell)); }
  /// The buttons go down one after another, and come up together.
  void press(CellSet buttons, int held_ms = 80);
  [[nodiscard]] Board board() const override { return faces_; }

  [[nodiscard]] CellSet closed() { return CellSet(contacts()); }
  /// Sends a pulse to the servo of a box.
  void pulse(Cell box, double width_us);

 private:
  TilesSettings settings_;
  Board faces_;
};

}  // namespace ttt::boards
