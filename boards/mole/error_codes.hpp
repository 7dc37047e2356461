#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kButtonDead{"button_dead"};
inline constexpr ErrorCode kHammerWrong{"hammer_wrong"};
inline constexpr ErrorCode kNobodyThere{"nobody_there"};
inline constexpr ErrorCode kPadDead{"pad_dead"};
inline constexpr ErrorCode kPadInseparable{"pad_inseparable"};
inline constexpr ErrorCode kPadNoisy{"pad_noisy"};
inline constexpr ErrorCode kStripWrong{"strip_wrong"};

}  // namespace ttt::codes
