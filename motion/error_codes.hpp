#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kEndOfRail{"end_of_rail"};
inline constexpr ErrorCode kLegDeadline{"leg_deadline"};
inline constexpr ErrorCode kMotorReversed{"motor_reversed"};
inline constexpr ErrorCode kNotAtNeutral{"not_at_neutral"};
inline constexpr ErrorCode kSensorBlind{"sensor_blind"};
inline constexpr ErrorCode kStationsMoved{"stations_moved"};
inline constexpr ErrorCode kUnknownMechanism{"unknown_mechanism"};
inline constexpr ErrorCode kWrongLamp{"wrong_lamp"};

}  // namespace ttt::codes
