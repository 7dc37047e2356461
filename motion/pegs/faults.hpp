#pragma once

#include <string_view>

#include "base/error.hpp"
#include "hal/core/leg.hpp"

/// These functions put what can go wrong with a leg into words.
namespace ttt::motion::pegs {

/// Returns the fault for a leg that did not end as kDone. `met_pegs` says whether the axis in question has met any peg
/// in this turn.
[[nodiscard]] Error unfinished_leg(const hal::Leg& leg, const hal::LegReport& report, bool met_pegs);

/// Returns the fault for an axis that has miscounted. `evidence` continues the words "The X axis".
[[nodiscard]] Error miscounted(hal::Motor axis, std::string_view evidence);

}  // namespace ttt::motion::pegs
