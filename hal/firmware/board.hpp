#pragma once

// This gives every firmware what it needs of the Uno: pins, the serial link, a millisecond tick, sleep and the
// watchdog. It takes the UART and Timer 2, and leaves Timers 0 and 1 to the table.

#include <avr/io.h>
#include <stdint.h>

#include "hal/uno/core/endpoint.hpp"

namespace ttt {
namespace firmware {

/// Timer 2 counts this many steps in a millisecond. It is in fast PWM mode, so D3 can still be dimmed through OCR2B.
constexpr uint8_t kTickSteps = 250;

/// Serves the link and calls `tick` once a millisecond, for ever; neither is done in an interrupt. If ticks stop for
/// 125 ms, the watchdog resets the board and every pin floats.
[[noreturn]] void serve(hal::uno::Endpoint& link, void (*tick)());

/// These number the analogue pins. The digital pins have the numbers that are printed on the board.
enum : uint8_t { kA0 = 14, kA1, kA2, kA3, kA4, kA5 };

/// Changing a pin is not atomic: an interrupt handler must not share a port's outputs with the main loop.
class Pin {
 public:
  constexpr explicit Pin(uint8_t number)
      : number_(number), mask_(static_cast<uint8_t>(1U << (number < kA0 ? number % 8 : number - kA0))) {}

  void make_output() const { put(kDirection, true); }
  void make_input(bool pull_up) const {
    put(kDirection, false);
    put(kOutput, pull_up);
  }
  void set(bool high) const { put(kOutput, high); }
  bool high() const { return (port()[kInput] & mask_) != 0; }

 private:
  // A port's three registers lie side by side.
  enum Register : uint8_t { kInput, kDirection, kOutput };

  volatile uint8_t* port() const { return number_ < 8 ? &PIND : number_ < kA0 ? &PINB : &PINC; }
  void put(Register which, bool bit) const { port()[which] = bit ? port()[which] | mask_ : port()[which] & ~mask_; }

  uint8_t number_;
  uint8_t mask_;
};

}  // namespace firmware
}  // namespace ttt
