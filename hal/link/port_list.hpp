#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ttt::hal {

struct UsbId {
  std::uint16_t vendor = 0;
  std::uint16_t product = 0;

  /// Returns the id as lsusb shows it, such as "0694:0005".
  [[nodiscard]] std::string text() const;
  bool operator==(const UsbId&) const = default;
};

constexpr UsbId kUsbTowerId{0x0694, 0x0001};
constexpr UsbId kEv3Id{0x0694, 0x0005};

struct PortInfo {
  std::string path;
  std::string description;
  std::optional<UsbId> usb;
  /// This is "rcx", "ev3" or "uno" if the port is probably that device's, and otherwise empty.
  std::string device;
};

/// Returns the name of the device that has this id, or an empty text.
[[nodiscard]] std::string device_with(UsbId id);

/// Lists the USB towers and EV3 bricks that the sysfs tree at `sysfs` shows.
[[nodiscard]] std::vector<PortInfo> list_lego_usb_ports(const std::string& sysfs = "/sys");

/// Lists the USB towers, the EV3 bricks and every serial port, sorted by path. Nothing is sent to any of them.
[[nodiscard]] std::vector<PortInfo> list_ports();

}  // namespace ttt::hal
