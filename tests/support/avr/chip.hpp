#pragma once

#include <array>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>

#include "sim/brick.hpp"

struct avr_t;

namespace ttt::test {

/// The numbers of the analogue pins. The digital ones have those printed on the board.
enum : int { kA0 = 14, kA1, kA2, kA3, kA4, kA5 };

/// An Uno's ATmega328P under libsimavr, with the real Optiboot and a real .hex. Put it behind a sim::Wire, and derive
/// from it to wire its pins to a table.
class Chip : public sim::Brick {
 public:
  /// With an empty path, the chip holds only the bootloader.
  explicit Chip(const std::string& hex_path);
  Chip(const Chip&) = delete;
  Chip& operator=(const Chip&) = delete;

  /// Runs 16,000 cycles. Throws if the firmware crashes.
  void tick() override;
  void receive(std::uint8_t byte) override;
  void port_opened() override;
  void restart() override;
  void press_run() override {}

  /// Sends the program into an endless loop, as a bug might. Interrupts go on.
  void hang();
  /// How often the chip has been reset, by whatever cause.
  [[nodiscard]] int resets() const { return resets_; }
  [[nodiscard]] double microseconds() const;

  /// The share of the time that a pin is high, by its port or by fast PWM on Timer 0 or 2. Nothing for an input.
  [[nodiscard]] std::optional<double> output(int pin) const;
  [[nodiscard]] bool pulled_up(int pin) const;
  void set_input(int pin, bool high);
  /// A switch from the pin to ground. Open, it reads high only if the firmware has turned the pull-up on.
  void set_switch(int pin, bool closed) { set_input(pin, !closed && pulled_up(pin)); }
  void set_analogue(int pin, double millivolts);

  /// Calls `changed` at the very cycle of each edge on a pin. A reset makes no edge.
  void watch(int pin, std::function<void(bool high)> changed);
  /// For what needs libsimavr itself, such as an answer within microseconds.
  [[nodiscard]] avr_t& avr() { return *avr_; }

 private:
  struct Watcher {
    std::function<void(bool high)> changed;
    bool high = false;
  };

  void reset(std::uint8_t cause);
  void avoid_slow_paths();

  std::unique_ptr<avr_t, void (*)(avr_t*)> avr_;
  std::list<Watcher> watchers_;
  std::array<std::uint8_t, 3> driven_{};  // For each port, the pins that set_input() has set, and their levels.
  std::array<std::uint8_t, 3> levels_{};
  std::uint64_t overrun_ = 0;  // Cycles by which the last tick was too long.
  int resets_ = 0;
};

}  // namespace ttt::test
