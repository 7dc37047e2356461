#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "hal/device_kind.hpp"
#include "sim/brick.hpp"
#include "sim/plant.hpp"
#include "sim/wire.hpp"

namespace ttt::sim {

/// One real device on one of its links.
struct Emulation {
  /// The device's name for its usual link, and with a suffix for another, as in "rcx-usb".
  std::string_view name;
  /// This device's driver talks to it.
  const hal::DeviceKind& device;
  WireSpec wire;
  std::unique_ptr<Brick> (*make_brick)(Plant& plant, Seed seed);
};

[[nodiscard]] std::span<const Emulation> emulations();

/// Throws `unknown_device`.
[[nodiscard]] const Emulation& find_emulation(std::string_view name);

}  // namespace ttt::sim
