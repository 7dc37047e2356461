#include "hal/rcx/move_tasks.hpp"

namespace ttt::hal::rcx::moves {
namespace {

// Firmware 1.0 has no timer finer than 100 ms, but a wait ends on a tick of 10 ms. A tick has room for one instruction
// and the next wait, so a task counts on one tick and jumps back on the next, and a second task counts the other ticks.

/// Returns the label that the next instruction must jump back to.
Assembler::Label count_every_other_tick(Assembler& code) {
  code.wait(1);
  const Assembler::Label loop = code.here();
  code.wait(1);
  code.add(kClock, 1);
  code.wait(1);
  return loop;
}

Bytes even_clock_task() {
  Assembler code;
  code.wait(1);
  code.emit({kStartTask, kOddClockTask});
  code.jump_if(kClock, Is::kAtMost, kOrder, count_every_other_tick(code));
  for (const Task task : {kMainTask, kOddClockTask}) code.emit({kStopTask, task});
  code.emit({kSetMotors, kAllMotors | kBrake});
  code.set(kClock, kDeadlineStatus);
  code.emit({kStopAllTasks});
  return code.finish();
}

/// Clearing the clock is the counters' signal to start the motors.
Bytes odd_clock_task() {
  Assembler code;
  code.wait(1);
  code.set(kClock, 0);
  code.jump(count_every_other_tick(code));
  return code.finish();
}

/// Sets up the sensors, measures a loop against the timer with as many tasks busy as in a move, and names the program.
Bytes identify_moves_task(int version) {
  constexpr std::uint8_t kMeasuringTimer = 0;
  constexpr Operand kTime{kTimer, kMeasuringTimer};
  Assembler code;
  code.set(kIdentifiedVersion, version);
  code.emit({kSetPowerDownDelay, 0});
  code.emit({kSetSensorType, kLightInput, kLightSensor});
  for (const Motor axis : kAxes) {
    code.emit({kSetSensorType, axis, kTouchSensor});
    code.set(variables_of(axis).course, 0);
    code.emit({kStartTask, kCounterTask[axis]});
  }
  code.set(kOrder, INT16_MAX);
  code.set(kClock, 0);
  code.emit({kStartTask, kEvenClockTask});
  code.set(kMeasuredLoops, 0);
  code.emit({kClearTimer, kMeasuringTimer});
  code.wait_while(kTime, Is::kEqual, 0);
  const Assembler::Label loop = code.here();
  code.add(kMeasuredLoops, 1);
  code.jump_if(kTime, Is::kAtMost, kMeasuringTicks, loop);
  for (const Motor axis : kAxes) code.set(variables_of(axis).target, kUsualTarget);
  code.set(kIdentifiedSignature, version);
  code.emit({kStopAllTasks});
  return code.finish();
}

Program assemble_program() {
  Program made{.tasks = {{kRunTask, run_task()},
                         {kMainTask, main_task()},
                         {kEvenClockTask, even_clock_task()},
                         {kOddClockTask, odd_clock_task()},
                         {kIdentifyTask, identify_moves_task(0)}}};
  for (const Motor axis : kAxes) {
    made.tasks[kCounterTask[axis]] = counter_task(axis);
    made.tasks[kThrottleTask[axis]] = throttle_task(axis);
  }
  made.signature = made.version = hash_of(made.tasks);
  made.tasks[kIdentifyTask] = identify_moves_task(made.version);
  return made;
}

}  // namespace

const Program& program() {
  static const Program kMoveProgram = assemble_program();
  return kMoveProgram;
}

void set_power_from(Assembler& code, Motor motor, Variable packed) {
  code.compute(kAnd, packed, kPowerBase - 1);
  code.emit({kSetPower, mask_of(motor), kVariable, static_cast<std::uint8_t>(packed)});
}

}  // namespace ttt::hal::rcx::moves
