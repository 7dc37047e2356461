#pragma once

#include "hal/device_kind.hpp"

namespace ttt::hal::uno {

[[nodiscard]] const DeviceKind& kind();

}  // namespace ttt::hal::uno
