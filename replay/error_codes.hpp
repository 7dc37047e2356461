#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kBadHeader{"bad_header"};
inline constexpr ErrorCode kBadRow{"bad_row"};
inline constexpr ErrorCode kEmptyFile{"empty_file"};
inline constexpr ErrorCode kNotATable{"not_a_table"};

}  // namespace ttt::codes
