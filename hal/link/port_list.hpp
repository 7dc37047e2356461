#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ttt::hal {

struct UsbId {
  std::uint16_t vendor = 0;
  std::uint16_t product = 0;

  /// As lsusb shows it: "0694:0005".
  [[nodiscard]] std::string text() const;
  bool operator==(const UsbId&) const = default;
};

constexpr UsbId kUsbTowerId{0x0694, 0x0001};
constexpr UsbId kEv3Id{0x0694, 0x0005};

struct PortInfo {
  std::string path;
  std::string description;
  std::optional<UsbId> usb;
  /// "rcx", "ev3" or "uno" if the port is probably that device's, and otherwise empty.
  std::string device;
};

/// The device that has this id, or an empty text.
[[nodiscard]] std::string device_with(UsbId id);

/// The USB towers and EV3 bricks that the sysfs tree at `sysfs` shows.
[[nodiscard]] std::vector<PortInfo> list_lego_usb_ports(const std::string& sysfs = "/sys");

/// Those and every serial port, sorted by path. Nothing is sent to any of them.
[[nodiscard]] std::vector<PortInfo> list_ports();

}  // namespace ttt::hal
