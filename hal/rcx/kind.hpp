#pragma once

#include "hal/device_kind.hpp"

namespace ttt::hal::rcx {

[[nodiscard]] const DeviceKind& kind();

}  // namespace ttt::hal::rcx
