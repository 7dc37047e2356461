#include "motion/pegs/stepwise/drive_model.hpp"

#include <algorithm>
#include <cmath>

#include "motion/pegs/stepwise/rail.hpp"

namespace ttt::motion::pegs {
namespace {

/// The RCX has eight levels of power, and a motor may not start at the lowest.
constexpr double kPowerStep = 12.5;
constexpr int kLeastPowerSteps = 2;
constexpr double kSlowMmPerS = 55;
/// A carriage that is slower than this has a fraction of a millimetre left to go.
constexpr double kRestMmPerS = 3;
constexpr double kForeverMs = 1e6;
constexpr double kSameMs = 1e-6;

int power_of_steps(double steps) {
  return static_cast<int>(std::lround(kPowerStep * std::clamp<double>(steps, kLeastPowerSteps, 100 / kPowerStep)));
}

/// These give the share of its final speed that a motor has some time after its power came on, and the integral of
/// that.
double speed_share(double since_ms, double lag_ms) {
  constexpr double kLagsToFullSpeed = 37;
  return since_ms <= 0 ? 0 : since_ms > kLagsToFullSpeed * lag_ms ? 1 : 1 - std::exp(-since_ms / lag_ms);
}
double full_speed_ms(double since_ms, double lag_ms) {
  return std::max(since_ms, 0.0) - lag_ms * speed_share(since_ms, lag_ms);
}

}  // namespace

int power_step_near(double percent) { return power_of_steps(std::round(percent / kPowerStep)); }
int power_step_below(double percent) { return power_of_steps(std::floor((percent + 0.5) / kPowerStep)); }
int slow_power_for(double mm_per_s, int percent) { return power_step_near(percent * kSlowMmPerS / mm_per_s); }

DriveModel DriveModel::of(const Machine& machine, hal::Motor axis) {
  const AxisConfig& config = machine.axes[axis];
  const double mm_per_s_per_percent = config.speed_mm_per_s / config.power_percent;
  DriveModel model{.fast_percent = config.power_percent,
                   .slow_percent = config.slow_power_percent,
                   .driven_ms = config.driven_ms > 0 ? config.driven_ms : std::max(machine.spin_up_ms, 1),
                   .braked_ms = config.braked_ms,
                   .backlash_mm = config.backlash_mm};
  // An axis with a slow speed has been measured, and its power chosen by what the device could time.
  const double most_mm_per_s = Rail(config).most_mm_per_s();
  if (config.slow_speed_mm_per_s == 0 && config.speed_mm_per_s > most_mm_per_s) {
    model.fast_percent = std::min(model.fast_percent, power_step_below(most_mm_per_s / mm_per_s_per_percent));
  }
  if (model.slow_percent == 0) model.slow_percent = slow_power_for(config.speed_mm_per_s, config.power_percent);
  model.slow_percent = std::min(model.slow_percent, model.fast_percent);
  model.fast_mm_per_s = mm_per_s_per_percent * model.fast_percent;
  model.slow_mm_per_s =
      config.slow_speed_mm_per_s > 0 ? config.slow_speed_mm_per_s : mm_per_s_per_percent * model.slow_percent;
  return model;
}

Shares DriveModel::speed(Profile profile, double at_ms) const {
  const double driven_for_ms = std::min(at_ms, profile.fast_ms + profile.slow_ms);
  const double slow = speed_share(driven_for_ms - profile.fast_ms, driven_ms);
  const double fast = speed_share(driven_for_ms, driven_ms) - slow;
  const double left = std::exp((driven_for_ms - at_ms) / braked_ms);
  return {fast * left * fast_mm_per_s, slow * left * slow_mm_per_s};
}

Shares DriveModel::travel(Profile profile, double at_ms) const {
  const double driven_for_ms = std::min(at_ms, profile.fast_ms + profile.slow_ms);
  const double slow_ms = full_speed_ms(driven_for_ms - profile.fast_ms, driven_ms);
  const double fast_ms = full_speed_ms(driven_for_ms, driven_ms) - slow_ms;
  const Shares braked_at = speed(profile, driven_for_ms);
  const double coasted_ms = braked_ms * speed_share(at_ms - driven_for_ms, braked_ms);
  return {(fast_ms * fast_mm_per_s + coasted_ms * braked_at.fast) / 1000,
          (slow_ms * slow_mm_per_s + coasted_ms * braked_at.slow) / 1000};
}

Shares DriveModel::whole_travel(Profile profile) const { return travel(profile, 2 * kForeverMs); }

double DriveModel::time_ms(bool fast, double distance_mm) const {
  // The travel is convex in time, so Newton's method closes in from the late side, where it starts.
  const double wanted_ms = 1000 * std::max(distance_mm, 0.01) / (fast ? fast_mm_per_s : slow_mm_per_s);
  double at_ms = wanted_ms + driven_ms;
  for (int round = 0; round < 8; ++round) {
    const double share = speed_share(at_ms, driven_ms);
    const double late_ms = (at_ms - driven_ms * share - wanted_ms) / share;
    at_ms -= late_ms;
    if (late_ms < kSameMs) break;
  }
  return at_ms;
}

double DriveModel::settle_ms(Profile profile) const {
  return braked_ms * std::log(std::max(speed(profile, profile.fast_ms + profile.slow_ms).sum() / kRestMmPerS, 1.0));
}

Profile DriveModel::profile_of(const hal::AxisMove& move, const hal::AxisTrace& trace) const {
  const bool to_the_stop = move.edges == hal::kUntilEndStop;
  const bool cut_short = !to_the_stop && trace.edges < move.edges;
  const double counted_ms = move.edges == 0 ? 0 : trace.counted_ms;
  const double first_ms = to_the_stop ? kForeverMs : cut_short ? move.limit_ms : counted_ms + move.run_on_ms;
  const double then_ms = to_the_stop || cut_short ? 0 : move.slow_ms;
  // Where the two powers are one, all of the travel counts as slow.
  return std::abs(move.power_percent) == slow_percent ? Profile{0, first_ms + then_ms} : Profile{first_ms, then_ms};
}

DriveModel DriveModel::at_pace(Shares pace) const {
  DriveModel model = *this;
  model.fast_mm_per_s *= pace.fast;
  model.slow_mm_per_s *= pace.slow;
  return model;
}

}  // namespace ttt::motion::pegs
