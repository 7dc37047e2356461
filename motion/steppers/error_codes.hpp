#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kStepsLost{"steps_lost"};

}  // namespace ttt::codes
