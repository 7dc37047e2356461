#pragma once

#include "hal/error_codes.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kLegTooLong{"leg_too_long"};
inline constexpr ErrorCode kUsbTooSlow{"usb_too_slow"};

}  // namespace ttt::codes
