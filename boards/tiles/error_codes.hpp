#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kButtonStuck{"button_stuck"};
inline constexpr ErrorCode kTileWrong{"tile_wrong"};

}  // namespace ttt::codes
