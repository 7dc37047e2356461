#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hal/device_kind.hpp"

namespace ttt::hal {

[[nodiscard]] std::span<const DeviceKind* const> device_kinds();
[[nodiscard]] std::vector<std::string> device_names();

/// Returns the kind with that name, or throws `unknown_device`.
[[nodiscard]] const DeviceKind& find_device_kind(std::string_view name);
/// Returns null if no device has this id.
[[nodiscard]] const DeviceKind* device_with(UsbId id);

}  // namespace ttt::hal
