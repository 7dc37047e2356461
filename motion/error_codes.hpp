#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kAxesCrossed{"axes_crossed"};
inline constexpr ErrorCode kAxisOvershoots{"axis_overshoots"};
inline constexpr ErrorCode kAxisStalled{"axis_stalled"};
inline constexpr ErrorCode kEndOfRail{"end_of_rail"};
inline constexpr ErrorCode kLegDeadline{"leg_deadline"};
inline constexpr ErrorCode kMotorReversed{"motor_reversed"};
inline constexpr ErrorCode kNoEndStop{"no_end_stop"};
inline constexpr ErrorCode kNotAtNeutral{"not_at_neutral"};
inline constexpr ErrorCode kPlaceUnseen{"place_unseen"};
inline constexpr ErrorCode kSensorBlind{"sensor_blind"};
inline constexpr ErrorCode kStationsMoved{"stations_moved"};
inline constexpr ErrorCode kUnknownMechanism{"unknown_mechanism"};
inline constexpr ErrorCode kWrongDrive{"wrong_drive"};
inline constexpr ErrorCode kWrongLamp{"wrong_lamp"};
inline constexpr ErrorCode kWrongSpeed{"wrong_speed"};
inline constexpr ErrorCode kWrongTravel{"wrong_travel"};

}  // namespace ttt::codes
