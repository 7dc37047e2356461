// This firmware drives the pins of Tic-Tac-Mole. docs/tables.md has the wiring.

#include <avr/interrupt.h>

#include "boards/mole/logic.hpp"
#include "hal/firmware/board.hpp"

namespace ttt {
namespace firmware {
namespace {

using boards::core::kCellCount;

/// Each pad has a resistor to 5 V, and is held low except while it is measured.
constexpr uint8_t kPads[kCellCount] = {2, 3, 4, 5, 6, 7, 8, kA0, kA1};
constexpr Pin kRestartButton(kA2);
constexpr Pin kHammer(9);
constexpr Pin kPixels(12);
constexpr uint8_t kPixelsBit = PB4;

constexpr uint16_t kFrameUs = 20000;
constexpr uint8_t kStepsPerUs = F_CPU / 8 / 1000000;

boards::core::Mole mole;
uint16_t hammer_us = 0;

/// Returns the time that a pad takes to charge, in loops of 11 cycles. A finger makes it longer. The loop is
/// in assembly, since configs hold thresholds in this unit, which must not change with the compiler.
uint8_t measure_charge_time(uint8_t number) {
  const Pin pad(number);
  const volatile uint8_t& input = number < 8 ? PIND : number < kA0 ? PINB : PINC;
  const auto mask = static_cast<uint8_t>(1U << (number < kA0 ? number % 8 : number - kA0));
  uint8_t counts = 0;
  cli();
  pad.make_input(false);
  __asm__ volatile(
      "1: ld __tmp_reg__, %a[input]\n"
      "and __tmp_reg__, %[mask]\n"
      "brne 2f\n"
      "cpi %[counts], %[most]\n"
      "breq 2f\n"
      "inc %[counts]\n"
      "rjmp .+0\n"
      "rjmp 1b\n"
      "2:\n"
      : [counts] "+&d"(counts)
      : [input] "e"(&input), [mask] "r"(mask), [most] "M"(int{boards::core::kMostCounts})
      : "memory");
  sei();
  pad.make_output();
  return counts;
}

/// A bit takes 20 cycles, and is high for 6 of them if it is 0 and for 13 if it is 1.
void send_byte(uint8_t byte, uint8_t high, uint8_t low) {
  uint8_t bits = 8;
  __asm__ volatile(
      "1: out %[port], %[high]\n"
      "rjmp .+0\n rjmp .+0\n"
      "sbrs %[byte], 7\n"
      "out %[port], %[low]\n"
      "rjmp .+0\n rjmp .+0\n rjmp .+0\n"
      "out %[port], %[low]\n"
      "lsl %[byte]\n"
      "rjmp .+0\n"
      "dec %[bits]\n"
      "brne 1b\n"
      : [byte] "+r"(byte), [bits] "+r"(bits)
      : [port] "I"(0x05 /* PORTB */), [high] "r"(high), [low] "r"(low));
}

/// An interrupt's pause could latch half a frame. A byte that the UART loses meanwhile is sent again by the host.
void send_pixels() {
  const uint8_t low = PORTB & ~_BV(kPixelsBit);
  const uint8_t high = low | _BV(kPixelsBit);
  const boards::core::Pixel* const strip = mole.strip();
  cli();
  for (uint8_t index = 0; index < kCellCount; ++index) {
    send_byte(strip[index].green, high, low);
    send_byte(strip[index].red, high, low);
    send_byte(strip[index].blue, high, low);
  }
  sei();
}

/// Timer 1 makes the pulses by itself, so the pixels cannot stretch one. It is set anew between two of them.
void set_hammer_pulse(uint16_t pulse_us) {
  if (pulse_us == hammer_us || (hammer_us != 0 && TCNT1 < (boards::core::kLongestPulseUs + 100) * kStepsPerUs)) return;
  hammer_us = pulse_us;
  TCCR1B = 0;
  TCCR1A = 0;
  if (pulse_us == 0) return;
  // The chip ignores a write to ICR1 until the mode counts up to it, so the mode comes first and the clock last.
  TCCR1A = _BV(COM1A1) | _BV(WGM11);
  TCCR1B = _BV(WGM13) | _BV(WGM12);
  TCNT1 = 0;
  ICR1 = kFrameUs * kStepsPerUs - 1;
  OCR1A = pulse_us * kStepsPerUs - 1;
  TCCR1B |= _BV(CS11);
}

void tick() {
  if (mole.tick(measure_charge_time(kPads[mole.pad()]), !kRestartButton.high())) send_pixels();
  set_hammer_pulse(mole.hammer_us());
}

void set_up_pins() {
  for (const uint8_t pad : kPads) Pin(pad).make_output();
  kRestartButton.make_input(true);
  kHammer.make_output();
  kPixels.make_output();
}

}  // namespace
}  // namespace firmware
}  // namespace ttt

int main() {
  ttt::firmware::set_up_pins();
  ttt::firmware::serve(ttt::firmware::mole, ttt::firmware::tick);
}
