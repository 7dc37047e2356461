#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kNoCalibration{"no_calibration"};
inline constexpr ErrorCode kNoPort{"no_port"};

}  // namespace ttt::codes
