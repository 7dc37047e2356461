#pragma once

#include "boards/grid/model.hpp"
#include "boards/mole/settings.hpp"

namespace ttt::boards {

class MoleModel : public Model {
 public:
  MoleModel(const MoleSettings& settings, Seed seed);

  void tap(Cell cell, Piece /*side*/) override { touch(CellSet().with(cell)); }
  void touch(CellSet pads, int held_ms = 120);
  /// The hand stays over these pads until it is told otherwise.
  void hover(CellSet pads) { hovered_ = pads; }
  void press_restart();
  /// The line "restart" presses the restart button.
  [[nodiscard]] bool obey(std::string_view line) override;
  /// A green pixel is an X, and a red one an O.
  [[nodiscard]] Board board() const override;
  [[nodiscard]] const core::Pixel& pixel(Cell cell) const { return pixels_[cell.index()]; }
  [[nodiscard]] int hammer_blows() const { return blows_; }

  /// Returns how long a pad takes to charge. No two pads are alike.
  [[nodiscard]] double charge_us(Cell pad);
  [[nodiscard]] bool restart_closed() { return contacts() != 0; }
  /// Lights the nine pixels, which are given in the strip's order.
  void light(const core::Pixel* strip);
  void pulse_hammer(double width_us);

 private:
  struct Pad {
    double rest_us;
    double touch_us;
  };

  MoleSettings settings_;
  std::array<Pad, 9> pads_{};
  CellSet touched_;
  CellSet hovered_;
  std::array<core::Pixel, 9> pixels_{};
  bool hammer_down_ = false;
  int blows_ = 0;
};

}  // namespace ttt::boards
