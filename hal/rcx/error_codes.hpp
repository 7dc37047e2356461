#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kDeviceMemoryFull{"device_memory_full"};
inline constexpr ErrorCode kDeviceTooSlow{"device_too_slow"};
inline constexpr ErrorCode kDownloadFailed{"download_failed"};
inline constexpr ErrorCode kEchoOnly{"echo_only"};
inline constexpr ErrorCode kNoEcho{"no_echo"};
inline constexpr ErrorCode kNoFirmware{"no_firmware"};

}  // namespace ttt::codes
