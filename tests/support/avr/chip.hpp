#pragma once

#include <array>
#include <deque>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>

#include "sim/brick.hpp"

struct avr_t;

namespace ttt::test {

/// These number the analogue pins. The digital pins have the numbers that are printed on the board.
enum : int { kA0 = 14, kA1, kA2, kA3, kA4, kA5 };

/// An Uno's ATmega328P under libsimavr, with the real Optiboot and a real .hex. Put it behind a sim::Wire, and derive
/// from it to wire its pins to a table. It adds the rules of the real chip that libsimavr lacks; docs/uno.md lists
/// them.
class Chip : public sim::Brick {
 public:
  /// With an empty path, the chip holds only the bootloader.
  explicit Chip(const std::string& hex_path);
  Chip(const Chip&) = delete;
  Chip& operator=(const Chip&) = delete;

  /// Runs 16,000 cycles, and throws if the firmware crashes.
  void tick() override;
  void receive(std::uint8_t byte) override;
  void port_opened() override;
  void restart() override;
  void press_run() override {}

  /// Sends the program into an endless loop, as a bug might. Interrupts go on.
  void hang();
  /// Counts how often the chip has been reset, by whatever cause.
  [[nodiscard]] int resets() const { return resets_; }
  /// Counts the bytes that the UART has lost because interrupts were off for too long.
  [[nodiscard]] int overruns() const { return overruns_; }
  [[nodiscard]] double microseconds() const;
  /// Returns the register or the byte of RAM at an address of the data space.
  [[nodiscard]] std::uint8_t data(int address) const;

  /// Returns the share of the time that a pin is high, by its port or by fast PWM on Timer 0 or 2, or nothing if the
  /// pin is an input.
  [[nodiscard]] std::optional<double> output(int pin) const;
  [[nodiscard]] bool pulled_up(int pin) const;
  void set_input(int pin, bool high);
  /// Sets a switch between the pin and ground. An open one reads high only if the firmware has turned the pull-up on.
  void set_switch(int pin, bool closed) { set_input(pin, !closed && pulled_up(pin)); }
  void set_analogue(int pin, double millivolts);

  /// Calls `changed` at the very cycle of each edge on a pin. A reset makes no edge.
  void watch(int pin, std::function<void(bool high)> changed);
  /// Gives libsimavr itself to a model that needs it, such as one that must answer within microseconds.
  [[nodiscard]] avr_t& avr() { return *avr_; }

 private:
  struct Watcher {
    std::function<void(bool high)> changed;
    bool high = false;

    void report(bool level);
  };

  void reset(std::uint8_t cause);
  void avoid_slow_paths();
  void guard_icr1();
  void watch_timer1_pin(Watcher& watcher);
  void report_timer1_pin();
  void schedule_received_bytes();
  void deliver_received_byte();

  std::unique_ptr<avr_t, void (*)(avr_t*)> avr_;
  std::list<Watcher> watchers_;
  Watcher* timer1_watcher_ = nullptr;
  bool timer1_output_ = false;  // This is the latch OC1A, which reaches D9 only while it is connected.
  // These hold, for each port, the pins that set_input() has set and their levels.
  std::array<std::uint8_t, 3> driven_{};
  std::array<std::uint8_t, 3> levels_{};
  std::deque<std::uint8_t> incoming_;
  std::uint64_t next_byte_cycle_ = 0;
  int unread_bytes_ = 0;  // This many bytes have come since interrupts were last on.
  int overruns_ = 0;
  std::uint64_t excess_cycles_ = 0;  // The last tick was too long by this many cycles.
  int resets_ = 0;
};

}  // namespace ttt::test
