#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/stop.hpp"
#include "hal/ability.hpp"
#include "hal/clock.hpp"
#include "hal/device.hpp"
#include "hal/link/transport.hpp"

namespace ttt::hal {

struct UsbId {
  std::uint16_t vendor = 0;
  std::uint16_t product = 0;

  /// Returns the id as lsusb shows it, such as "0694:0005".
  [[nodiscard]] std::string text() const;
  bool operator==(const UsbId&) const = default;
};

/// A kind of computer that a robot can carry. Code outside the device's own folder asks these traits, and never tests
/// the name.
struct DeviceKind {
  /// This is the word for it in a config and after --device.
  std::string_view name;
  /// This is how a sentence names it, as in "an Uno".
  std::string_view in_words;
  /// The driver does not touch the transport before connect().
  std::unique_ptr<Device> (*make_driver)(Transport& transport, Clock& clock, const StopFlag& stop) = nullptr;
  std::vector<Ability> abilities{kCountPegs, kLightLamp};

  std::vector<UsbId> usb_ids;
  /// Linux shows the device's USB link as this kind of node.
  Transport::Kind usb_node = Transport::Kind::kSerial;
  /// `ttt doctor` lists that node in these words, unless it is a serial port, which describes itself.
  std::string_view usb_description;
  /// A serial port whose path begins like this is probably the device's.
  std::string_view port_prefix;

  /// The first connect() sends the device a program, which takes longer than a turn.
  bool downloads_program = false;
  /// The link itself finds and resends damaged bytes, so the driver never sees one.
  bool link_corrects_errors = false;

  [[nodiscard]] bool can(Ability ability) const;
};

/// This serves as DeviceKind::make_driver for any driver with the usual constructor.
template <typename Driver>
std::unique_ptr<Device> construct_driver(Transport& transport, Clock& clock, const StopFlag& stop) {
  return std::make_unique<Driver>(transport, clock, stop);
}

}  // namespace ttt::hal
