#pragma once

// These tasks run a move on the brick, in bytecode that firmware 1.0 and 2.0 both take. They hold none of a robot's
// figures, so they are downloaded only once. move_packing.cpp counts their instructions to allow for their delays.

#include "hal/rcx/move_layout.hpp"
#include "hal/rcx/tasks.hpp"

namespace ttt::hal::rcx::moves {

/// On a brick that takes longer than this for two instructions, the clock would lose ticks.
constexpr double kLongestLoopMs = 9.4;

[[nodiscard]] const Program& program();

/// Sets the move going, watches the limits, does the work and leaves the status.
[[nodiscard]] Bytes main_task();
/// Starts one axis's motor, and counts and times its edges until the move ends.
[[nodiscard]] Bytes counter_task(Motor axis);
/// Runs on, slows down and brakes. On the way to an end stop, each edge starts it afresh.
[[nodiscard]] Bytes throttle_task(Motor axis);

/// Assembles the setting of a motor's power from the lowest bits of `packed`, which is left with only those.
void set_power_from(Assembler& code, Motor motor, Variable packed);

}  // namespace ttt::hal::rcx::moves
