#include "sim/rotation_runner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ttt::sim {

void RotationRunner::start(const hal::Rotation& rotation, Counts counts) {
  rotation_ = rotation;
  report_ = {};
  for (const hal::Motor motor : hal::kAxes) {
    axes_[motor] = {.running = rotation.axes[motor].degrees != 0};
    report_.axes[motor].count = counts[motor];
  }
  elapsed_ms_ = 0;
  phase_ = Phase::kTurning;
}

void RotationRunner::abort(hal::LegEnd why) {
  if (!busy()) return;
  work_.abort(why);
  phase_ = Phase::kIdle;
  report_.then.end = why;
}

void RotationRunner::tick(Counts counts, const hal::Inputs& inputs) {
  for (const hal::Motor motor : hal::kAxes) {
    const int step = counts[motor] - std::exchange(report_.axes[motor].count, counts[motor]);
    report_.axes[motor].degrees += step;
    if (axes_[motor].running) steer(motor, step);
  }
  if (phase_ == Phase::kTurning && !axes_[hal::kX].running && !axes_[hal::kY].running) {
    if (stalled()) rotation_.then.work = hal::Move::Work::kNone;
    work_.start(rotation_.then);
    phase_ = Phase::kWorking;
  }
  if (phase_ == Phase::kWorking) {
    work_.tick(inputs);
    report_.then = {.before = work_.report().before, .lit = work_.report().lit, .after = work_.report().after};
    if (!work_.busy() && work_.report().end == hal::LegEnd::kDone) {
      abort(stalled() ? hal::LegEnd::kStalled : hal::LegEnd::kDone);
    }
  }
  if (++elapsed_ms_ >= rotation_.then.deadline_ms) abort(hal::LegEnd::kDeadline);
}

void RotationRunner::steer(hal::Motor motor, int step) {
  constexpr double kSmoothingMs = 12;
  constexpr double kLeastPercent = 10;
  constexpr double kPercentPerDegree = 3;
  constexpr double kPercentPerStillMs = 0.6;
  const hal::AxisRotation& goal = rotation_.axes[motor];
  Axis& axis = axes_[motor];
  const int sign = goal.degrees < 0 ? -1 : 1;
  const int done = sign * report_.axes[motor].degrees;
  const int left = std::abs(goal.degrees) - done;
  axis.degrees_per_ms += (sign * step - axis.degrees_per_ms) / kSmoothingMs;
  axis.still_ms = done > axis.furthest ? 0 : axis.still_ms + 1;
  axis.furthest = std::max(axis.furthest, done);
  const bool arrived = left <= hal::kArrivedDegrees;
  report_.axes[motor].stalled = !arrived && axis.still_ms >= rotation_.stall_ms;
  axis.running = !arrived && !report_.axes[motor].stalled;

  // The power rises while the motor stands still, so that friction cannot hold it short of its goal.
  const double beyond_coasting = left - axis.degrees_per_ms * goal.coast_ms;
  const double wanted = kLeastPercent + kPercentPerDegree * beyond_coasting + kPercentPerStillMs * axis.still_ms;
  axis.power = axis.running && beyond_coasting > 0 ? sign * std::min<double>(wanted, goal.power_percent) : 0;
}

double RotationRunner::output(hal::Motor motor) const {
  if (motor == hal::kPliers) return work_.output(motor);
  return phase_ == Phase::kTurning ? axes_[motor].power : 0;
}

}  // namespace ttt::sim
