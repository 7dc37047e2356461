#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kBadPicture{"bad_picture"};
inline constexpr ErrorCode kBadTwist{"bad_twist"};
inline constexpr ErrorCode kPortTaken{"port_taken"};
inline constexpr ErrorCode kCubeGameOver{"cube_game_over"};
inline constexpr ErrorCode kModuleCannotStart{"module_cannot_start"};
inline constexpr ErrorCode kModuleCrashed{"module_crashed"};
inline constexpr ErrorCode kModuleMemory{"module_memory"};
inline constexpr ErrorCode kModuleSilent{"module_silent"};
inline constexpr ErrorCode kModuleSyntax{"module_syntax"};
inline constexpr ErrorCode kModuleTimeout{"module_timeout"};
inline constexpr ErrorCode kNoHint{"no_hint"};
inline constexpr ErrorCode kUnknownGame{"unknown_game"};

}  // namespace ttt::codes
