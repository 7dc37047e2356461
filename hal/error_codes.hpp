#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kBatteryFlat{"battery_flat"};
inline constexpr ErrorCode kCameraLost{"camera_lost"};
inline constexpr ErrorCode kDeviceInterrupted{"device_interrupted"};
inline constexpr ErrorCode kLogFileRefused{"log_file_refused"};
inline constexpr ErrorCode kLogTooNew{"log_too_new"};
inline constexpr ErrorCode kMotorUnplugged{"motor_unplugged"};
inline constexpr ErrorCode kNotALog{"not_a_log"};
inline constexpr ErrorCode kPortBusy{"port_busy"};
inline constexpr ErrorCode kPortDenied{"port_denied"};
inline constexpr ErrorCode kPortFailed{"port_failed"};
inline constexpr ErrorCode kPortMissing{"port_missing"};
inline constexpr ErrorCode kSensorUnplugged{"sensor_unplugged"};
inline constexpr ErrorCode kTurnTooLong{"turn_too_long"};
inline constexpr ErrorCode kUnknownDevice{"unknown_device"};
inline constexpr ErrorCode kUnsuitedDevice{"unsuited_device"};
inline constexpr ErrorCode kWrongDevice{"wrong_device"};
inline constexpr ErrorCode kWrongFirmware{"wrong_firmware"};
inline constexpr ErrorCode kWrongSensor{"wrong_sensor"};

}  // namespace ttt::codes
