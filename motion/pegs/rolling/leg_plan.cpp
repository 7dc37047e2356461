#include "motion/pegs/rolling/leg_plan.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "motion/pegs/route.hpp"

namespace ttt::motion::pegs {
namespace {

using Kind = hal::Step::Kind;

/// The deadline allows for an axis this many times slower than configured, and for a slow device's time for each step.
constexpr double kSlowest = 2.2;
constexpr int kStepAllowanceMs = 400;
/// The head may set off after these shares of a stroke. By then the piece has fallen, or the jaws are rising clear of
/// it on the platform, or it is gripped.
constexpr double kOpenEnoughToDrop = 0.25;
constexpr double kOpenEnoughAtPlatform = 0.4;
constexpr double kShutEnough = 0.9;
/// This share of a stroke opens the pliers before a look, since the rubber band and the look's lamp both go on with it.
constexpr double kStrokeBeforeLook = 0.85;
constexpr double kLongestDeadlineMs = 65'000;
/// The deadline allows this long for each sample of a reading.
constexpr int kSampleAllowanceMs = 16;

/// An axis that is given no peg stays where it is.
hal::Step home_step(std::optional<int> x_peg, std::optional<int> y_peg, int quiet_ms) {
  constexpr int kStays = -1;
  return {.kind = Kind::kHome,
          .pegs = {static_cast<std::int8_t>(x_peg.value_or(kStays)), static_cast<std::int8_t>(y_peg.value_or(kStays))},
          .time_ms = static_cast<std::uint16_t>(quiet_ms)};
}

hal::Step travel_step(Offset way) {
  return {.kind = Kind::kTravel, .pegs = {static_cast<std::int8_t>(way.x), static_cast<std::int8_t>(way.y)}};
}

}  // namespace

LegPlan::LegPlan(const Machine& machine, Procedure procedure, Station from, bool looks_on_the_move)
    : machine_(machine), classic_(procedure == Procedure::kClassic), looks_on_the_move_(looks_on_the_move), at_(from) {
  leg_.tuning = machine.tuning();
  leg_.deadline_ms = static_cast<std::uint16_t>(machine.peg_timeout_ms);
}

void LegPlan::add_step(const hal::Step& step) {
  leg_.steps[leg_.step_count++] = step;
  looks_ += step.look ? 1 : 0;

  double way_ms = 0;
  for (const hal::Motor axis : hal::kAxes) {
    const AxisConfig& config = machine_.axes[axis];
    const double to_the_stop = config.pegs + 2 * config.first_peg_mm / config.peg_pitch_mm;
    const double distance = std::abs(step.pegs[axis]) + (step.kind == Kind::kHome ? to_the_stop : 0);
    way_ms = std::max(way_ms, kSlowest * distance * config.peg_time_ms());
  }
  const int look_ms = step.look ? 2 * machine_.lamp_ms + kSampleAllowanceMs * machine_.samples : 0;
  const int work_ms = step.kind == Kind::kOpen || step.kind == Kind::kClose ? machine_.stroke_ms : step.time_ms;
  const double total_ms = leg_.deadline_ms + way_ms + look_ms + work_ms + machine_.settle_ms + kStepAllowanceMs;
  leg_.deadline_ms = static_cast<std::uint16_t>(std::min(total_ms, kLongestDeadlineMs));
}

void LegPlan::home(Station target, int quiet_ms) {
  if (classic_) {
    add_step(home_step(target.x, std::nullopt, quiet_ms));
    add_step(home_step(std::nullopt, target.y, quiet_ms));
  } else {
    add_step(home_step(target.x, target.y, quiet_ms));
  }
  homed_from_ = at_;
  at_ = target;
}

void LegPlan::travel(Station target, bool look) {
  if (classic_ && target.x != at_.x && target.y != at_.y) {
    add_step(travel_step({.x = target.x - at_.x}));
    at_.x = target.x;
  }
  hal::Step step = travel_step(target - at_);
  step.look = look;
  if (target != at_ || look) add_step(step);
  at_ = target;
}

void LegPlan::stroke(const Action& action) {
  const bool closes = action.kind == Action::Kind::kClose;
  const double open_enough = at_ == machine_.layout.platform ? kOpenEnoughAtPlatform : kOpenEnoughToDrop;
  const double share = classic_ ? 1 : closes ? kShutEnough : open_enough;
  add_step(
      {.kind = closes ? Kind::kClose : Kind::kOpen, .time_ms = static_cast<std::uint16_t>(share * machine_.stroke_ms)});
}

void LegPlan::wait_for_lamp(Station viewpoint) {
  if (!leg_.tuning.own_light)
    leg_.tuning.stroke_ms = static_cast<std::uint16_t>(kStrokeBeforeLook * machine_.stroke_ms);
  // Setting off early would only mean waiting for the lamp at the far edge of the piece.
  const double until_lit_ms = leg_.tuning.stroke_ms + 2 * machine_.lamp_ms + 2 * machine_.samples;
  const double way_ms = travel_ms(machine_, Procedure::kQuick, at_, viewpoint) + leg_.tuning.start_lag_ms;
  std::uint16_t& wait_ms = leg_.steps[0].time_ms;
  wait_ms = static_cast<std::uint16_t>(
      std::max<double>(wait_ms, std::min<double>(until_lit_ms - way_ms, leg_.tuning.stroke_ms)));
}

void LegPlan::add(const Action& action, int quiet_ms) {
  const bool has_just_opened = leg_.step_count == 1 && leg_.steps[0].kind == Kind::kOpen;
  if (action.kind == Action::Kind::kLookInPassing && has_just_opened && looks_on_the_move_ && !classic_)
    wait_for_lamp(action.at);
  if (action.works_pliers()) {
    stroke(action);
  } else if (action.kind == Action::Kind::kGoByEndStops) {
    home(action.at, quiet_ms);
  } else if (action.kind == Action::Kind::kLookAtRest || (action.looks() && classic_)) {
    travel(action.at, false);
    add_step({.kind = Kind::kWait});
    travel(action.at, true);
  } else {
    travel(action.at, action.looks());
  }
}

int LegPlan::most_steps(Station from, const Action& action, Procedure procedure) {
  if (procedure != Procedure::kClassic) return action.kind == Action::Kind::kLookAtRest ? 3 : 1;
  const bool both_axes = action.kind == Action::Kind::kGoByEndStops || (from.x != action.at.x && from.y != action.at.y);
  return (both_axes ? 2 : 1) + (action.looks() ? 2 : 0);
}

}  // namespace ttt::motion::pegs
