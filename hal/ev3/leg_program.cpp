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
  constexpr Variable kLevel = state::kSum;
  code.emit(Op::kReadySi, {kLayer, switch_port(motor), kKeepType, 0, 1, kLevel});
  code.set(axis.pressed, kLevel);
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

int light_mode_of(const Leg& leg) {
  if (std::ranges::none_of(leg, &Step::look)) return kKeepMode;
  return leg.tuning.own_light ? kReflectedMode : kAmbientMode;
}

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
  begin_opening(code, light_mode_of(leg));
  for (const Motor axis : {kY, kX}) open_axis(code, leg, axis);
  return end_opening(code, sequence_number);
}

}  // namespace ttt::hal::ev3
