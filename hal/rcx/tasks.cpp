#include "hal/rcx/tasks.hpp"

#include <algorithm>

namespace ttt::hal::rcx {
namespace {

/// Timers 0 and 1 belong to the axes.
constexpr std::uint8_t kLegTimer = 2;
constexpr Operand kLegTime{kTimer, kLegTimer};

/// Counts its own loops until the deadline. Firmware 1.0 has no timer finer than 100 ms, which is half a peg's time.
Bytes clock_task() {
  Assembler code;
  code.emit({kClearTimer, kLegTimer});
  code.set(kDeadlineTicks, kLoopCount);
  const Assembler::Label loop = code.here();
  code.add(kLoopCount, 1);
  code.jump_if(kLegTime, Is::kAtMost, kDeadlineTicks, loop);
  code.set(kEndCode, end_code(LegEnd::kDeadline));
  code.emit({kStartTask, kFinishTask});
  return code.finish();
}

/// Every leg ends here, with kEndCode saying why. It stops everything and packs the report.
Bytes finish_task() {
  Assembler code;
  for (const Task task : {kLegTask, kXTask, kYTask}) code.emit({kStopTask, task});
  code.emit({kSetMotors, kAllMotors | kBrake});
  for (const Task task : {kXSettlingTask, kYSettlingTask, kClockTask}) code.emit({kStopTask, task});

  const auto pack_times = [&](Variable packed, Variable upper, Variable lower) {
    code.set(packed, upper);
    code.compute(kMultiply, packed, kTimeBase);
    code.add(packed, lower);
  };
  pack_times(kRegains, variables_of(kX).regain, variables_of(kY).regain);
  constexpr Variable kStatus = kPackedStep;
  code.set(kStatus, kEndCode);
  for (const Motor axis : kAxes) {
    const AxisVariables own = variables_of(axis);
    pack_times(kTimes[axis], own.longest, own.shortest);
    code.compute(kMultiply, kStatus, kAxisStatusBase);
    code.set(kScratch, own.to_go);
    code.compute(kAnd, kScratch, 3);
    code.add(kStatus, kScratch);
    code.add(kStatus, kScratch);
    code.set(kScratch, switch_of(axis));
    code.add(kStatus, kScratch);
  }
  code.compute(kMultiply, kStatus, -1);
  code.set(kLoopCount, kStatus);
  return code.finish();
}

/// Sets up the sensors, measures the clock task's loop against the timer with as many tasks busy as in a leg, and names
/// the program.
Bytes identify_task(int version, int signature) {
  Assembler code;
  code.set(kIdentifiedVersion, version);
  code.emit({kSetPowerDownDelay, 0});  // 0 is never, as it may be a long wait for the next visitor.
  code.emit({kSetSensorType, kLightInput, kLightSensor});
  for (const Motor axis : kAxes) {
    code.emit({kSetSensorType, axis, kTouchSensor});
    code.set(variables_of(axis).command, 0);
    code.set(variables_of(axis).to_go, 0);
  }
  code.set(kLoopCount, 2 * kMeasuringTicks);
  for (const Task task : {kClockTask, kXTask, kYTask}) code.emit({kStartTask, task});
  code.wait_while(kLegTime, Is::kEqual, 0);
  code.set(kEdgeTimeoutTicks, kLoopCount);
  code.wait_while(kLegTime, Is::kAtMost, kMeasuringTicks);
  code.set(kMeasuredLoops, kLoopCount);
  code.subtract(kMeasuredLoops, kEdgeTimeoutTicks);
  code.emit({kStopTask, kClockTask});
  for (const Motor axis : kAxes) code.emit({kStopTask, task_of(axis)});
  code.set(kIdentifiedSignature, signature);
  return code.finish();
}

std::map<Task, Bytes> tasks_without_hashes(const Tuning& tuning) {
  return {{kRunTask, run_task()},
          {kLegTask, leg_task(tuning)},
          {kClockTask, clock_task()},
          {kFinishTask, finish_task()},
          {kXTask, axis_task(kX, tuning)},
          {kYTask, axis_task(kY, tuning)},
          {kXSettlingTask, settling_task(kX, tuning)},
          {kYSettlingTask, settling_task(kY, tuning)},
          {kIdentifyTask, identify_task(0, 0)}};
}

}  // namespace

Bytes run_task() {
  Assembler code;
  code.add(kPresses, 1);
  return code.finish();
}

// This is the FNV-1a hash, folded into a positive variable.
int hash_of(const std::map<Task, Bytes>& tasks) {
  std::uint32_t hash = 2166136261U;
  for (const auto& [task, code] : tasks) {
    for (const std::uint8_t byte : code) hash = (hash ^ byte) * 16777619U;
  }
  return static_cast<int>(hash % INT16_MAX) + 1;
}

int leg_program_version() {
  static const int version = hash_of(tasks_without_hashes({}));
  return version;
}

Program make_program(const Tuning& tuning) {
  const int version = leg_program_version();
  Program program{.tasks = tasks_without_hashes(tuning), .version = version};
  program.signature = hash_of(program.tasks);
  program.tasks[kIdentifyTask] = identify_task(version, program.signature);
  return program;
}

Bytes motor_on(Motor motor) { return {kSetMotors, low(mask_of(motor) | kOn)}; }
Bytes motor_off(Motor motor) { return {kSetMotors, low(mask_of(motor) | kBrake)}; }

Bytes motor_direction(Motor motor, bool outwards, const Tuning& tuning) {
  return {kSetDirection, low(mask_of(motor) | (outwards != tuning.reversed[motor] ? kForward : 0))};
}

int eighths_of(Motor motor, const Tuning& tuning) {
  return std::clamp((tuning.power_percent[motor] * 8 + 50) / 100, 1, 8);
}

Bytes motor_power(Motor motor, int eighths) { return {kSetPower, mask_of(motor), kConstant, low(eighths - 1)}; }

}  // namespace ttt::hal::rcx
