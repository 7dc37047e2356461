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
  /// The name is the device's own for its usual link, and has a suffix for another link, as in "rcx-usb".
  std::string_view name;
  /// The kind of device whose driver talks to this emulation.
  const hal::DeviceKind& device;
  WireSpec wire;
  std::unique_ptr<Brick> (*make_brick)(Plant& plant, Seed seed);
};

[[nodiscard]] std::span<const Emulation> emulations();

/// Returns the emulation with that name, or throws `unknown_device`.
[[nodiscard]] const Emulation& find_emulation(std::string_view name);

}  // namespace ttt::sim
