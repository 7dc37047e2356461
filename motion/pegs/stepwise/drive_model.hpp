#pragma once

#include "hal/core/move.hpp"
#include "motion/pegs/machine.hpp"

namespace ttt::motion::pegs {

/// A motor starts from rest, runs at its fast power, then at its slow power, and brakes.
struct Profile {
  double fast_ms = 0;
  double slow_ms = 0;
};

/// A distance or a speed, split by the power that it is due to. Each part scales with that power's true speed.
struct Shares {
  double fast = 0;
  double slow = 0;

  [[nodiscard]] double sum() const { return fast + slow; }
};

/// Says how an axis's motor answers its power: the speed approaches its goal as a first-order lag.
struct DriveModel {
  int fast_percent = 100;
  int slow_percent = 100;
  double fast_mm_per_s = 0;
  double slow_mm_per_s = 0;
  double driven_ms = 0;
  double braked_ms = 0;
  double backlash_mm = 0;

  /// Returns the model of a configured axis, which is slowed down if its edges would come too quickly to be timed.
  [[nodiscard]] static DriveModel of(const Machine& machine, hal::Motor axis);

  /// These return the motor's travel in millimetres and its speed in millimetres a second, `at_ms` after the start.
  [[nodiscard]] Shares travel(Profile profile, double at_ms) const;
  [[nodiscard]] Shares speed(Profile profile, double at_ms) const;
  /// Returns the travel until the motor is at rest.
  [[nodiscard]] Shares whole_travel(Profile profile) const;
  /// Returns when a motor that is never slowed down or braked has travelled so far.
  [[nodiscard]] double time_ms(bool fast, double distance_mm) const;
  /// Returns how long after it has braked the motor is at rest.
  [[nodiscard]] double settle_ms(Profile profile) const;

  /// Returns what the motor did in a move that ended with this trace.
  [[nodiscard]] Profile profile_of(const hal::AxisMove& move, const hal::AxisTrace& trace) const;
  /// Returns this model for a motor that runs at these shares of its configured speeds.
  [[nodiscard]] DriveModel at_pace(Shares pace) const;
};

/// Returns the power that every device can give which is nearest to `percent`, or the next below it.
[[nodiscard]] int power_step_near(double percent);
[[nodiscard]] int power_step_below(double percent);
/// Returns the power for slow moves of a motor that has this speed at this power.
[[nodiscard]] int slow_power_for(double mm_per_s, int percent);

}  // namespace ttt::motion::pegs
