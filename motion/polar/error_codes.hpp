#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kArmMisfit{"arm_misfit"};
inline constexpr ErrorCode kWrongArm{"wrong_arm"};

}  // namespace ttt::codes
