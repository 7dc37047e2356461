#include "hal/device_kind.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ttt::hal {

std::string UsbId::text() const { return fmt::format("{:04x}:{:04x}", vendor, product); }

bool DeviceKind::can(Ability ability) const { return std::ranges::find(abilities, ability) != abilities.end(); }

}  // namespace ttt::hal
