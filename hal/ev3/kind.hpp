#pragma once

#include "hal/device_kind.hpp"

namespace ttt::hal::ev3 {

[[nodiscard]] const DeviceKind& kind();

}  // namespace ttt::hal::ev3
