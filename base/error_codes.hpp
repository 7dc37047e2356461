#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kBadCall{"bad_call"};
inline constexpr ErrorCode kBadField{"bad_field"};
inline constexpr ErrorCode kBadJson{"bad_json"};
inline constexpr ErrorCode kFileTooLarge{"file_too_large"};
inline constexpr ErrorCode kFileUnreadable{"file_unreadable"};
inline constexpr ErrorCode kFileUnwritable{"file_unwritable"};
inline constexpr ErrorCode kLineTooLong{"line_too_long"};
inline constexpr ErrorCode kLinkLost{"link_lost"};
inline constexpr ErrorCode kLogDamaged{"log_damaged"};
inline constexpr ErrorCode kStopped{"stopped"};

}  // namespace ttt::codes
