#pragma once

#include "boards/grid/logic.hpp"

namespace ttt {
namespace boards {
namespace core {

constexpr hal::uno::Identity kTilesFirmware{"tiles", 1};

struct TilesCommand {
  uint16_t pulse_us[kCellCount] = {};
  uint16_t move_ms = 0;
  bool hold = false;
};

struct TilesStatus {
  Cells down = 0;
  /// These are all the buttons that took part in a press. A press is reported once, when all its buttons are up again.
  Cells pressed = 0;
  bool moving = false;
};

template <typename Io>
void serialize(Io& io, TilesCommand& command) {
  for (uint16_t& pulse : command.pulse_us) {
    io(pulse);
    io.require(is_pulse(pulse));
  }
  io(command.move_ms, command.hold);
}

template <typename Io>
void serialize(Io& io, TilesStatus& status) {
  io(status.down, status.pressed, status.moving);
}

class Tiles final : public Logic<TilesCommand, TilesStatus> {
 public:
  Tiles() : Logic(kTilesFirmware) {}

  /// Returns the row of buttons to read for the next tick.
  uint8_t row() const { return row_; }
  /// Call this once a millisecond, with the closed buttons of that row.
  void tick(uint8_t closed);
  /// Returns the width of a servo's pulses, or 0 if it gets none.
  uint16_t pulse_us(uint8_t box) const { return command_.hold || (box == mover_ && left_ms_ > 0) ? sent_us_[box] : 0; }

 private:
  void forget_presses() override { status_.pressed = 0; }
  void read_buttons(uint8_t closed);
  void move_servos();

  Contacts buttons_;
  uint8_t row_ = 0;
  Cells touched_ = 0;
  uint16_t sent_us_[kCellCount] = {};
  uint8_t mover_ = 0;
  uint16_t left_ms_ = 0;
};

}  // namespace core
}  // namespace boards
}  // namespace ttt
