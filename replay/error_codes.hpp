#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kBadHeader{"bad_header"};
inline constexpr ErrorCode kBadRow{"bad_row"};
inline constexpr ErrorCode kEmptyFile{"empty_file"};
inline constexpr ErrorCode kNoSuchTurn{"no_such_turn"};
inline constexpr ErrorCode kNotATable{"not_a_table"};
inline constexpr ErrorCode kReadingsEnd{"readings_end"};

}  // namespace ttt::codes
