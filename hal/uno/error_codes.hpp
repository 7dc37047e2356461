#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kBadReply{"bad_reply"};
inline constexpr ErrorCode kCommandRejected{"command_rejected"};
inline constexpr ErrorCode kFirmwareVersion{"firmware_version"};
inline constexpr ErrorCode kNoGreeting{"no_greeting"};
inline constexpr ErrorCode kWrongFirmware{"wrong_firmware"};

}  // namespace ttt::codes
