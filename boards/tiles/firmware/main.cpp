// This firmware drives the pins of the servo tiles. docs/tables.md has the wiring.

#include <avr/interrupt.h>

#include "boards/grid/firmware/matrix.hpp"
#include "boards/tiles/logic.hpp"

namespace ttt {
namespace firmware {
namespace {

using boards::core::kCellCount;

// The buttons have port C to themselves, because the servos' interrupt writes to ports B and D.
constexpr Matrix kButtons(kA0, kA3, 3);
constexpr Pin kServos[kCellCount] = {Pin(2), Pin(3), Pin(4), Pin(5), Pin(6), Pin(7), Pin(8), Pin(9), Pin(10)};

constexpr uint16_t kFrameUs = 20000;
constexpr uint16_t kShortestSlotUs = 200;
constexpr uint8_t kStepsPerUs = F_CPU / 8 / 1000000;

boards::core::Tiles tiles;
volatile uint16_t pulse_us[kCellCount];

void tick() {
  tiles.tick(kButtons.read());
  kButtons.select(tiles.row());
  for (uint8_t box = 0; box < kCellCount; ++box) {
    const uint16_t wanted = tiles.pulse_us(box);
    if (wanted == pulse_us[box]) continue;
    cli();
    pulse_us[box] = wanted;
    sei();
  }
}

void set_up_pins() {
  kButtons.set_up();
  for (const Pin& servo : kServos) servo.make_output();
  OCR1A = kShortestSlotUs * kStepsPerUs;
  TCCR1A = 0;
  TCCR1B = _BV(WGM12) | _BV(CS11);
  TIMSK1 = _BV(OCIE1A);
}

}  // namespace

// Each servo has a slot as long as its pulse, and a tenth slot fills the frame.
ISR(TIMER1_COMPA_vect) {
  static uint8_t slot = kCellCount;
  static uint16_t used_us = 0;
  if (slot < kCellCount) kServos[slot].set(false);
  slot = slot == kCellCount ? 0 : slot + 1;

  uint16_t length_us = 0;
  if (slot < kCellCount) {
    length_us = pulse_us[slot];
    kServos[slot].set(length_us != 0);
  } else if (used_us < kFrameUs) {
    length_us = kFrameUs - used_us;
  }
  if (length_us < kShortestSlotUs) length_us = kShortestSlotUs;
  used_us = slot < kCellCount ? used_us + length_us : 0;
  OCR1A = length_us * kStepsPerUs - 1;
}

}  // namespace firmware
}  // namespace ttt

int main() {
  ttt::firmware::set_up_pins();
  ttt::firmware::serve(ttt::firmware::tiles, ttt::firmware::tick);
}
