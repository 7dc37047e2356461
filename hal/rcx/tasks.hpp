#pragma once

// The tasks that run a leg on the brick, in bytecode that firmware 1.0 and 2.0 both take. The brick gives every busy
// task one instruction in turn. So that a beat keeps its length, all four tasks of a leg spin while a peg is timed.

#include <map>

#include "hal/rcx/assembler.hpp"
#include "hal/rcx/layout.hpp"

namespace ttt::hal::rcx {

struct Program {
  std::map<Task, Bytes> tasks;
  /// Hashes from 1 to 32767, which the greeting task answers with: of the code with the default tuning, and with this.
  int version = 0;
  int signature = 0;
};

[[nodiscard]] Program make_program(const Tuning& tuning);

/// Takes orders from the ring, hands travel to the axes, and works the pliers and the lamp.
[[nodiscard]] Bytes leg_task(const Tuning& tuning);
/// Drives one axis, and counts and times its pegs.
[[nodiscard]] Bytes axis_task(Motor axis, const Tuning& tuning);

// The wiring: X on output A and input 1, Y on B and 2, the pliers on C and the light sensor on 3.

[[nodiscard]] constexpr Operand switch_of(Motor axis) { return {kSensorValue, axis}; }
constexpr std::uint8_t kLightInput = 2;
[[nodiscard]] constexpr Task task_of(Motor axis) { return axis == kX ? kXTask : kYTask; }

[[nodiscard]] Bytes motor_on(Motor motor);
[[nodiscard]] Bytes motor_off(Motor motor);
/// `outwards` is away from home, or towards open.
[[nodiscard]] Bytes motor_direction(Motor motor, bool outwards, const Tuning& tuning);
/// The brick's power comes in eighths.
[[nodiscard]] int eighths_of(Motor motor, const Tuning& tuning);
[[nodiscard]] Bytes motor_power(Motor motor, int eighths);

}  // namespace ttt::hal::rcx
