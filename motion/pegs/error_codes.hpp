#pragma once

#include "motion/error_codes.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kAxisPushed{"axis_pushed"};
inline constexpr ErrorCode kDeviceProtocol{"device_protocol"};
inline constexpr ErrorCode kDriveUnsteady{"drive_unsteady"};
inline constexpr ErrorCode kNoPegs{"no_pegs"};
inline constexpr ErrorCode kPegMiscount{"peg_miscount"};
inline constexpr ErrorCode kPegTimeout{"peg_timeout"};
inline constexpr ErrorCode kPegsUneven{"pegs_uneven"};
inline constexpr ErrorCode kSwitchStuck{"switch_stuck"};
inline constexpr ErrorCode kUnanswered{"unanswered"};
inline constexpr ErrorCode kWrongEndStops{"wrong_end_stops"};
inline constexpr ErrorCode kWrongFirstPeg{"wrong_first_peg"};
inline constexpr ErrorCode kWrongPegCount{"wrong_peg_count"};

}  // namespace ttt::codes
