#include "hal/rcx/tasks.hpp"

#include <algorithm>

namespace ttt::hal::rcx {
namespace {

/// Timers 0 and 1 belong to the axes.
constexpr std::uint8_t kLegTimer = 2;
constexpr Operand kLegTime{kTimer, kLegTimer};

/// Counts its own loops until the deadline. Firmware 1.0 has no timer finer than 100 ms, which is half a peg's time.
/// It first sets up what the leg task will need, while that unpacks the first step.
Bytes clock_task(const Tuning& tuning) {
  Assembler code;
  code.emit({kClearTimer, kLegTimer});
  code.set(kDeadlineTicks, kFirstDeadlineTicks);
  // The ring may hold steps of a leg that was cut short. The first slot counts as holding the first step.
  for (const Variable slot : kSlots) code.set(slot, slot == kSlots[0] ? -1 : 0);
  code.set(kSlotIndex, 0);
  code.set(kResult, 0);
  code.emit(motor_power(kPliers, eighths_of(kPliers, tuning)));
  code.set(kLoopCount, 0);
  const Assembler::Label loop = code.here();
  code.add(kLoopCount, 1);
  code.jump_if(kLegTime, Is::kAtMost, kDeadlineTicks, loop);
  code.set(kEndStatus, end_status(LegEnd::kDeadline));
  code.emit({kStartTask, kFinishTask});
  return code.finish();
}

/// A leg ends here unless it has the usual status.
Bytes finish_task() {
  Assembler code;
  for (const Task task : {kLegTask, kXTask, kYTask}) code.emit({kStopTask, task});
  code.emit({kSetMotors, kAllMotors | kBrake});
  code.emit({kStopTask, kClockTask});
  for (const Motor axis : kAxes) code.set(variables_of(axis).pressed, switch_of(axis));
  code.set(kLoopCount, kEndStatus);
  code.emit({kStopAllTasks});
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
    code.set(variables_of(axis).command, kArrived);
    code.set(variables_of(axis).to_go, 0);
  }
  code.set(kPackedStep, kPackedHome);  // The axes then take their switches as they find them.
  for (const Task task : {kClockTask, kXTask, kYTask}) code.emit({kStartTask, task});
  code.wait_while(kLegTime, Is::kAtMost, 1);  // The first tick can come before the clock task is counting.
  code.set(kScratch, kLoopCount);
  code.wait_while(kLegTime, Is::kAtMost, 1 + kMeasuringTicks);
  code.set(kMeasuredLoops, kLoopCount);
  code.subtract(kMeasuredLoops, kScratch);
  code.set(kIdentifiedSignature, signature);
  code.emit({kStopAllTasks});
  return code.finish();
}

std::map<Task, Bytes> tasks_without_hashes(const Tuning& tuning) {
  return {{kRunTask, run_task()},
          {kLegTask, leg_task(tuning)},
          {kClockTask, clock_task(tuning)},
          {kFinishTask, finish_task()},
          {kXTask, axis_task(kX, tuning)},
          {kYTask, axis_task(kY, tuning)},
          {kXSettlingTask, settling_task(kX, tuning)},
          {kYSettlingTask, settling_task(kY, tuning)},
          {kStrokeTask, stroke_task(tuning)},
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
