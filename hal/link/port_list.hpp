#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hal/device_kind.hpp"

namespace ttt::hal {

struct PortInfo {
  std::string path;
  std::string description;
  std::optional<UsbId> usb;
  /// This is the name of the device whose port this probably is, or else empty.
  std::string device;
};

/// Lists the devices' USB nodes that are not serial ports, as the sysfs tree at `sysfs` shows them.
[[nodiscard]] std::vector<PortInfo> list_usb_nodes(const std::string& sysfs = "/sys");

/// Lists those nodes and every serial port, sorted by path. Nothing is sent to any of them.
[[nodiscard]] std::vector<PortInfo> list_ports();

}  // namespace ttt::hal
