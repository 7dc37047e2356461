#include "hal/ev3/leg_program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "hal/ev3/error_codes.hpp"
#include "hal/ev3/leg_state.hpp"
#include "hal/ev3/wiring.hpp"

namespace ttt::hal::ev3 {
namespace {

Task travel_task(const Tuning& tuning, const Step& step) {
  Task task{.kind = step.look ? state::kTravelAndLook : state::kTravel, .time_ms = tuning.peg_timeout_ms};
  for (const Motor axis : kAxes) {
    task.pegs[axis] = std::abs(step.pegs[axis]);
    if (step.pegs[axis] != 0) task.powers[axis] = (step.pegs[axis] < 0 ? -1 : 1) * forward_power(tuning, axis);
  }
  return task;
}

void add_homing(std::vector<Task>& tasks, const Tuning& tuning, const Step& step) {
  Task seek{.kind = state::kSeekEndStop, .time_ms = step.time_ms};
  Task leave = travel_task(tuning, step);
  for (const Motor axis : kAxes) {
    leave.powers[axis] = step.pegs[axis] < 0 ? 0 : forward_power(tuning, axis);
    seek.powers[axis] = -leave.powers[axis];
  }
  tasks.insert(tasks.end(), {seek, leave});
}

Task task_in_place(const Tuning& tuning, const Step& step) {
  const int direction = step.kind == Step::Kind::kOpen ? 1 : step.kind == Step::Kind::kClose ? -1 : 0;
  return {.kind = state::kInPlace, .stroke_power = direction * forward_power(tuning, kPliers), .time_ms = step.time_ms};
}

void open_axis(Assembler& code, const Leg& leg, Motor motor) {
  const state::Axis& axis = state::kAxis[motor];
  code.set(axis.last_power, forward_power(leg.tuning, motor));
  code.set(axis.edges_past_target, leg.slid[motor]);
  code.set(axis.changed_ms, -state::kUntimed);
  code.set(axis.shortest_ms, state::kUntimed);
  code.set(axis.longest_ms, -state::kUntimed);
  code.set(axis.regain_ms, -state::kUntimed);
  code.emit(Op::kReadySi, {kLayer, switch_port(motor), kKeepType, 0, 1, axis.contact});
  code.emit(Op::kClearChanges, {kLayer, switch_port(motor)});
  code.set(axis.pressed, axis.contact);
  if (leg.step_count > 0 && leg.steps[0].kind == Step::Kind::kHome) return;
  code.when(is_not(axis.pressed, leg.slid[motor] % 2 == 0 ? 1 : 0),
            [&] { code.set(state::kEnding, state::ending(LegEnd::kPushed, motor)); });
}

}  // namespace

int forward_power(const Tuning& tuning, Motor motor) {
  return (tuning.reversed[motor] ? -1 : 1) * std::clamp<int>(tuning.power_percent[motor], 2, 100);
}

int lit_samples(const Tuning& tuning) { return std::max<int>(tuning.samples, 1); }
int dark_samples(const Tuning& tuning) { return (lit_samples(tuning) + 1) / 2; }

std::vector<Task> tasks_of(const Leg& leg) {
  std::vector<Task> tasks;
  for (const Step& step : std::span(leg.steps).first(std::min(leg.step_count, kMostSteps))) {
    if (std::max(std::abs(step.pegs[kX]), std::abs(step.pegs[kY])) > kMostPegs) {
      throw fault(codes::kLegTooLong, fmt::format("The EV3 cannot count more than {} pegs in one move.", kMostPegs),
                  "Build the rails with fewer pegs.");
    }
    if (step.kind == Step::Kind::kHome) {
      add_homing(tasks, leg.tuning, step);
    } else {
      tasks.push_back(step.kind == Step::Kind::kTravel ? travel_task(leg.tuning, step)
                                                       : task_in_place(leg.tuning, step));
    }
  }
  tasks.push_back({.kind = state::kFinish});
  return tasks;
}

Command opening_command(const Leg& leg, int sequence_number) {
  Assembler code;
  if (std::ranges::any_of(leg, &Step::look)) {
    code.emit(Op::kReadySi, {kLayer, kLightPort, kKeepType, kAmbientMode, 1, state::kSum});
  }
  for (int offset = 0; offset < state::kSize; offset += size_of(Type::k32)) code.set({Type::k32, true, offset}, 0);
  for (const Motor axis : {kY, kX}) open_axis(code, leg, axis);
  code.emit(Op::kTimerWait, {0, state::kClockMs});
  code.set(state::kSequenceNumber, sequence_number);
  return {.code = code.code(), .globals = state::kSize};
}

void run_motors(Assembler& code, int mask, Operand power, Operand time_ms) {
  // A move that ended in a brake would hold its position under power, with no deadline, if the host died. With a
  // ramp-down of 0 it would also slow down about 80 ms before its time.
  constexpr int kRampDownMs = 1;
  code.emit(Op::kTimePower, {kLayer, mask, power, 0, time_ms, kRampDownMs, kCoast});
}

void brake_motors(Assembler& code, int mask) {
  // The stop shorts the terminals, but it would also pull the carriage back across the edge at which it braked. A move
  // at power 0 ends that position hold, and leaves the terminals as they are.
  constexpr int kShortedMs = 5000;
  code.emit(Op::kOutputStop, {kLayer, mask, kBrake});
  run_motors(code, mask, 0, kShortedMs);
}

void stop_motors(Assembler& code) {
  brake_motors(code, motor_mask(kX) | motor_mask(kY));
  code.emit(Op::kOutputStop, {kLayer, motor_mask(kPliers), kCoast});
}

void forget_run_button(Assembler& code, Variable scratch) {
  code.emit(Op::kClearChanges, {kLayer, kRunPort}).emit(Op::kButtonWasBumped, {kCentreButton, scratch});
}

}  // namespace ttt::hal::ev3
