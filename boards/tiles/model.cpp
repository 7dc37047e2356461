#include "boards/tiles/model.hpp"

#include "boards/grid/servo.hpp"

namespace ttt::boards {

void TilesModel::press(CellSet buttons, int held_ms) {
  CellSet down;
  for (const Cell button : buttons) {
    down = down.with(button);
    then(10, [this, down] { set_contacts(down.bits()); });
  }
  then(held_ms, [this] { set_contacts(0); });
  pause(kAfterPressMs);
}

void TilesModel::pulse(Cell box, double width_us) {
  for (std::size_t face = 0; face < kFaces.size(); ++face) {
    if (turns_servo_to(width_us, settings_.degrees[box.index()][face])) faces_ = faces_.with(box, kFaces[face]);
  }
}

}  // namespace ttt::boards
