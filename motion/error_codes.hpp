#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kNotAtNeutral{"not_at_neutral"};
inline constexpr ErrorCode kSensorBlind{"sensor_blind"};
inline constexpr ErrorCode kUnknownMechanism{"unknown_mechanism"};

}  // namespace ttt::codes
