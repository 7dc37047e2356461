#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kAvrdudeMissing{"avrdude_missing"};
inline constexpr ErrorCode kFileExists{"file_exists"};
inline constexpr ErrorCode kFirmwareMissing{"firmware_missing"};
inline constexpr ErrorCode kFlashFailed{"flash_failed"};
inline constexpr ErrorCode kUnknownFirmware{"unknown_firmware"};

}  // namespace ttt::codes
