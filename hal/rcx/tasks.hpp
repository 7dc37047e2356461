#pragma once

// These tasks run a leg on the brick, in bytecode that firmware 1.0 and 2.0 both take. The brick gives every busy
// task one instruction in turn. So that the clock task's loop keeps its length, four tasks spin while a peg is timed.

#include <map>

#include "hal/rcx/assembler.hpp"
#include "hal/rcx/layout.hpp"

namespace ttt::hal::rcx {

struct Program {
  std::map<Task, Bytes> tasks;
  /// The identify task answers with these hashes, from 1 to 32767. The version is that of the code with the default
  /// tuning, and the signature that of this code.
  int version = 0;
  int signature = 0;
};

[[nodiscard]] Program make_program(const Tuning& tuning);
[[nodiscard]] int leg_program_version();
/// Returns a hash from 1 to 32767.
[[nodiscard]] int hash_of(const std::map<Task, Bytes>& tasks);

/// Counts a press of Run.
[[nodiscard]] Bytes run_task();

/// Takes steps from the ring, hands travel to the axes, and works the pliers and the lamp.
[[nodiscard]] Bytes leg_task(const Tuning& tuning);
/// Ends a stroke of the pliers, while the leg goes on.
[[nodiscard]] Bytes stroke_task(const Tuning& tuning);
/// Drives one axis, and counts and times its pegs.
[[nodiscard]] Bytes axis_task(Motor axis, const Tuning& tuning);
/// Waits for a braked carriage to come to rest, while the axis task watches its switch.
[[nodiscard]] Bytes settling_task(Motor axis, const Tuning& tuning);

// X is wired to output A and input 1, Y to B and 2, the pliers to C and the light sensor to 3.

[[nodiscard]] constexpr Operand switch_of(Motor axis) { return {kSensorValue, axis}; }
constexpr std::uint8_t kLightInput = 2;
[[nodiscard]] constexpr Task task_of(Motor axis) { return axis == kX ? kXTask : kYTask; }
[[nodiscard]] constexpr Task settling_task_of(Motor axis) { return axis == kX ? kXSettlingTask : kYSettlingTask; }

[[nodiscard]] constexpr std::uint8_t mask_of(Motor motor) { return low(1 << motor); }
[[nodiscard]] Bytes motor_on(Motor motor);
[[nodiscard]] Bytes motor_off(Motor motor);
/// `outwards` is away from home, or towards open.
[[nodiscard]] Bytes motor_direction(Motor motor, bool outwards, const Tuning& tuning);
/// The brick's power comes in eighths.
[[nodiscard]] int eighths_of(Motor motor, const Tuning& tuning);
[[nodiscard]] Bytes motor_power(Motor motor, int eighths);

}  // namespace ttt::hal::rcx
