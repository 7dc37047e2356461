#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kBusy{"busy"};
inline constexpr ErrorCode kCellDead{"cell_dead"};
inline constexpr ErrorCode kCellMiswired{"cell_miswired"};
inline constexpr ErrorCode kIllegalMove{"illegal_move"};
inline constexpr ErrorCode kKeepsRestarting{"keeps_restarting"};
inline constexpr ErrorCode kWrongTable{"wrong_table"};

}  // namespace ttt::codes
