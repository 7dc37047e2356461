#pragma once

#include <cstdint>
#include <span>

#include "hal/link/transport.hpp"

namespace ttt::sim {

/// An emulated device. It speaks that device's protocol on one side, and works the plant's terminals and pins
/// on the other.
class Brick {
 public:
  virtual ~Brick() = default;

  /// Lets one millisecond pass.
  virtual void tick() = 0;
  /// A byte has arrived from the host.
  virtual void receive(std::uint8_t byte) = 0;
  virtual void receive_all(std::span<const std::uint8_t> bytes) {
    for (const std::uint8_t byte : bytes) receive(byte);
  }
  [[nodiscard]] bool has_output() const { return !output_.empty(); }
  /// Returns what the brick has sent since the last call.
  [[nodiscard]] hal::Bytes take_output() {
    hal::Bytes taken = output_;
    output_.clear();
    return taken;
  }

  /// The host has opened the port, which resets an Uno.
  virtual void port_opened() = 0;
  /// The power fails for a moment, or somebody switches the brick off and on.
  virtual void restart() = 0;
  /// Somebody presses and releases the Run button.
  virtual void press_run() = 0;

 protected:
  void send(std::span<const std::uint8_t> bytes) { output_.insert(output_.end(), bytes.begin(), bytes.end()); }

 private:
  hal::Bytes output_;
};

}  // namespace ttt::sim
