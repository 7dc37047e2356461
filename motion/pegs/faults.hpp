#pragma once

#include <string_view>

#include "base/error.hpp"
#include "motion/pegs/machine.hpp"

/// These functions put what can go wrong with a leg or a move into words.
namespace ttt::motion::pegs {

constexpr std::string_view kPartsThatKeepPlace = "the pegs, the touch sensors and the belts";

/// Returns the fault for a leg that did not end as kDone. `met_pegs` says whether the axis in question has met any peg
/// in this turn.
[[nodiscard]] Error unfinished_leg(const hal::Leg& leg, const hal::LegReport& report, bool met_pegs);

/// Returns the fault for an axis whose switch did not change. `when` continues the words "It met no peg".
[[nodiscard]] Error stalled(hal::Motor axis, bool pressed, bool met_pegs, std::string_view when,
                            std::string_view if_slow = "run `ttt setup`");
[[nodiscard]] Error pushed(hal::Motor axis);
/// Returns the fault for an axis that has miscounted. `evidence` continues the words "The X axis".
[[nodiscard]] Error miscounted(hal::Motor axis, std::string_view evidence);

/// Throws a refusal unless both rails have the pegs of this station.
void require_pegs(const Machine& machine, Station station);

}  // namespace ttt::motion::pegs
