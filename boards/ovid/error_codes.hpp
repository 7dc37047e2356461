#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kHoleNotEmpty{"hole_not_empty"};

}  // namespace ttt::codes
