#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kLegTooLong{"leg_too_long"};
inline constexpr ErrorCode kMotorUnplugged{"motor_unplugged"};
inline constexpr ErrorCode kSensorUnplugged{"sensor_unplugged"};
inline constexpr ErrorCode kUsbTooSlow{"usb_too_slow"};
inline constexpr ErrorCode kWrongSensor{"wrong_sensor"};

}  // namespace ttt::codes
