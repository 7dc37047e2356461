#include "boards/tiles/logic.hpp"

namespace ttt {
namespace boards {
namespace core {

void Tiles::tick(uint8_t closed) {
  read_buttons(closed);
  move_servos();
}

// A press is reported at its end, because only then is it known that no second button has joined it.
void Tiles::read_buttons(uint8_t closed) {
  buttons_.sample(row_, closed);
  row_ = static_cast<uint8_t>((row_ + 1) % kRowCount);
  status_.down = buttons_.closed();
  touched_ |= status_.down;
  if (status_.down != 0) return;
  status_.pressed |= touched_;
  touched_ = 0;
}

void Tiles::move_servos() {
  if (left_ms_ > 0) --left_ms_;
  for (uint8_t box = 0; box < kCellCount && left_ms_ == 0; ++box) {
    if (sent_us_[box] == command_.pulse_us[box]) continue;
    sent_us_[box] = command_.pulse_us[box];
    mover_ = box;
    left_ms_ = sent_us_[box] == 0 ? 0 : command_.move_ms;
  }
  status_.moving = left_ms_ > 0;
}

}  // namespace core
}  // namespace boards
}  // namespace ttt
