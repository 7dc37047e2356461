#include "motion/leg_plan.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "motion/route.hpp"

namespace ttt::motion {
namespace {

using Kind = hal::Step::Kind;

/// The deadline allows for an axis this many times slower than configured, and for a slow device's time for each step.
constexpr double kSlowest = 2.2;
constexpr int kStepAllowanceMs = 400;
/// The head may set off after this share of a stroke, which goes on: by then the piece has fallen, or is gripped.
constexpr double kOpenEnough = 0.4;
constexpr double kShutEnough = 0.9;
constexpr int kStays = -1;

}  // namespace

LegPlan::LegPlan(const Machine& machine, Procedure procedure, Station from)
    : machine_(machine), classic_(procedure == Procedure::kClassic), at_(from) {
  leg_.tuning = machine.tuning();
  leg_.deadline_ms = static_cast<std::uint16_t>(machine.peg_timeout_ms);
}

void LegPlan::push(Kind kind, Station pegs, bool look, int time_ms) {
  leg_.steps[leg_.step_count++] = {kind,
                                   {static_cast<std::int8_t>(pegs.x), static_cast<std::int8_t>(pegs.y)},
                                   look,
                                   static_cast<std::uint16_t>(time_ms)};
  looks_ += look ? 1 : 0;

  double way_ms = 0;
  for (const hal::Motor axis : hal::kAxes) {
    const AxisConfig& config = machine_.axes[axis];
    const double to_the_stop = config.pegs + 2 * config.first_peg_mm / config.peg_pitch_mm;
    const double distance = std::abs(pegs.along(axis)) + (kind == Kind::kHome ? to_the_stop : 0);
    way_ms = std::max(way_ms, kSlowest * distance * config.peg_time_ms());
  }
  const int look_ms = look ? 2 * machine_.lamp_ms + 16 * machine_.samples : 0;
  const int work_ms = kind == Kind::kOpen || kind == Kind::kClose ? machine_.stroke_ms : time_ms;
  const double total_ms = leg_.deadline_ms + way_ms + look_ms + work_ms + machine_.settle_ms + kStepAllowanceMs;
  leg_.deadline_ms = static_cast<std::uint16_t>(std::min(total_ms, 65000.0));
}

void LegPlan::home(Station target, int quiet_ms) {
  if (classic_) {
    push(Kind::kHome, {target.x, kStays}, false, quiet_ms);
    push(Kind::kHome, {kStays, target.y}, false, quiet_ms);
  } else {
    push(Kind::kHome, target, false, quiet_ms);
  }
  homed_from_ = at_;
  at_ = target;
}

void LegPlan::travel(Station target, bool look) {
  if (classic_ && target.x != at_.x && target.y != at_.y) {
    push(Kind::kTravel, {target.x - at_.x, 0}, false, 0);
    at_.x = target.x;
  }
  if (target != at_ || look) push(Kind::kTravel, {target.x - at_.x, target.y - at_.y}, look, 0);
  at_ = target;
}

void LegPlan::add(const Order& order, int quiet_ms) {
  if (order.kind == Order::Kind::kLookInPassing && leg_.step_count == 1 && leg_.steps[0].kind == Kind::kOpen) {
    // Setting off early would only mean waiting for the lamp at the far edge of the piece.
    const double until_lit_ms = machine_.stroke_ms + 2 * machine_.lamp_ms + 2 * machine_.samples;
    const double wait_ms =
        std::min<double>(until_lit_ms - travel_ms(machine_, Procedure::kQuick, at_, order.at), machine_.stroke_ms);
    leg_.steps[0].time_ms = static_cast<std::uint16_t>(std::max<double>(leg_.steps[0].time_ms, wait_ms));
  }
  if (order.kind == Order::Kind::kOpen) {
    push(Kind::kOpen, {}, false, static_cast<int>(machine_.stroke_ms * (classic_ ? 1 : kOpenEnough)));
  } else if (order.kind == Order::Kind::kClose) {
    push(Kind::kClose, {}, false, static_cast<int>(machine_.stroke_ms * (classic_ ? 1 : kShutEnough)));
  } else if (order.kind == Order::Kind::kGoByEndStops) {
    home(order.at, quiet_ms);
  } else if (order.kind == Order::Kind::kLookAtRest || (order.looks() && classic_)) {
    travel(order.at, false);
    push(Kind::kWait, {}, false, 0);
    travel(order.at, true);
  } else {
    travel(order.at, order.looks());
  }
}

int LegPlan::most_steps(const Order& order, Procedure procedure) {
  if (procedure == Procedure::kClassic) return order.looks() ? 4 : 2;
  return order.kind == Order::Kind::kLookAtRest ? 3 : 1;
}

}  // namespace ttt::motion
