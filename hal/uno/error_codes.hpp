#pragma once

#include "hal/error_codes.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kBadReply{"bad_reply"};
inline constexpr ErrorCode kCommandRejected{"command_rejected"};
inline constexpr ErrorCode kFirmwareVersion{"firmware_version"};
inline constexpr ErrorCode kNoGreeting{"no_greeting"};

}  // namespace ttt::codes
