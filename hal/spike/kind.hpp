#pragma once

#include "hal/device_kind.hpp"

namespace ttt::hal::spike {

[[nodiscard]] const DeviceKind& kind();

}  // namespace ttt::hal::spike
