#include "motion/pegs/rolling/leg_plan.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "motion/pegs/route.hpp"

namespace ttt::motion::pegs {
namespace {

using Kind = hal::Step::Kind;

/// The deadline allows for a slow device's time for each step.
constexpr int kStepAllowanceMs = 400;
/// The head may set off after this share of a stroke, because the piece has fallen or is gripped by then.
constexpr double kOpenEnough = 0.4;
constexpr double kShutEnough = 0.9;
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

hal::Step pliers_step(Kind kind, double wait_ms) {
  return {.kind = kind, .time_ms = static_cast<std::uint16_t>(wait_ms)};
}

}  // namespace

LegPlan::LegPlan(const Machine& machine, Procedure procedure, Station from)
    : machine_(machine), classic_(procedure == Procedure::kClassic), at_(from) {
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

void LegPlan::add(const Action& action, int quiet_ms) {
  if (action.kind == Action::Kind::kLookInPassing && leg_.step_count == 1 && leg_.steps[0].kind == Kind::kOpen) {
    // Setting off early would only mean waiting for the lamp at the far edge of the piece.
    const double until_lit_ms = machine_.stroke_ms + 2 * machine_.lamp_ms + 2 * machine_.samples;
    const double wait_ms =
        std::min<double>(until_lit_ms - travel_ms(machine_, Procedure::kQuick, at_, action.at), machine_.stroke_ms);
    leg_.steps[0].time_ms = static_cast<std::uint16_t>(std::max<double>(leg_.steps[0].time_ms, wait_ms));
  }
  if (action.kind == Action::Kind::kOpen) {
    add_step(pliers_step(Kind::kOpen, machine_.stroke_ms * (classic_ ? 1 : kOpenEnough)));
  } else if (action.kind == Action::Kind::kClose) {
    add_step(pliers_step(Kind::kClose, machine_.stroke_ms * (classic_ ? 1 : kShutEnough)));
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
