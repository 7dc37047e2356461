#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kBadPlant{"bad_plant"};
inline constexpr ErrorCode kEmulatorFailed{"emulator_failed"};
inline constexpr ErrorCode kNoPseudoTerminal{"no_pseudo_terminal"};
inline constexpr ErrorCode kUnknownFault{"unknown_fault"};

}  // namespace ttt::codes
