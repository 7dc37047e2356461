#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hal/clock.hpp"

namespace ttt::hal {

using Bytes = std::vector<std::uint8_t>;

struct LineSettings {
  int baud = 115200;
  /// The line has eight data bits and one stop bit, with odd parity or none.
  bool odd_parity = false;
};

/// A byte stream to a device: a serial port, a device file or a simulated wire.
class Transport {
 public:
  enum class Kind {
    kSerial,    ///< A serial port, Bluetooth included, or a pseudo-terminal.
    kUsbTower,  ///< LEGO's USB infrared tower, which has no echo.
    kHidraw,    ///< A HID device: each write and each read is one whole report.
  };

  virtual ~Transport() = default;

  /// Opens the port, closing it first if it was open. Throws a fault with the remedy if it cannot.
  virtual void open(const LineSettings& settings) = 0;
  /// The kind is known once the port is open.
  [[nodiscard]] virtual Kind kind() const = 0;

  /// Sends the bytes in one piece; it may return before they have left. Throws the fault `link_lost` if the port is
  /// gone.
  virtual void write(std::span<const std::uint8_t> bytes) = 0;
  /// Returns whatever has arrived, as soon as anything has, or nothing after `timeout`. Throws like write().
  [[nodiscard]] virtual Bytes read(Milliseconds timeout) = 0;
};

}  // namespace ttt::hal
