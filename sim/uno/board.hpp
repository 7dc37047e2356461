#pragma once

#include "base/random.hpp"
#include "hal/uno/core/endpoint.hpp"
#include "sim/brick.hpp"
#include "sim/wire.hpp"

namespace ttt::sim::uno {

/// The line runs at 115200 baud through the Uno's USB chip, which passes bytes on once a millisecond.
constexpr WireSpec kWire{.byte_ms = 10 / 115.2, .outward_ms = 1, .return_ms = 2};

/// Emulates an Uno with any of the firmwares. It acts out the resets and carries the link's bytes; a table supplies
/// the firmware's portable logic and stands in for its pins.
class Board : public Brick {
 public:
  explicit Board(Seed seed) : random_(seed) {}

  void tick() final;
  void receive(std::uint8_t byte) final;
  /// Resets the board, which sends a few stray bytes and is then silent for the bootloader's 1.4 s.
  void port_opened() final;
  /// After a power failure the bootloader starts the firmware at once.
  void restart() final;

 protected:
  /// Makes the firmware's logic anew, as a reset leaves it. It must live until the next call.
  virtual hal::uno::Endpoint& boot() = 0;
  /// Runs one millisecond of the firmware: reads the pins, ticks the logic and sets the pins.
  virtual void work_pins() = 0;
  /// Runs one millisecond of a reset, when no pin is driven.
  virtual void float_pins() = 0;

 private:
  void reset(int for_ms);

  Random random_;
  hal::uno::Endpoint* firmware_ = nullptr;  // It is null during a reset.
  int reset_ms_ = 0;
};

}  // namespace ttt::sim::uno
