#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kAirLeaks{"air_leaks"};

}  // namespace ttt::codes
