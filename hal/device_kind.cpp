#include "hal/device_kind.hpp"

#include <fmt/core.h>

namespace ttt::hal {

std::string UsbId::text() const { return fmt::format("{:04x}:{:04x}", vendor, product); }

}  // namespace ttt::hal
