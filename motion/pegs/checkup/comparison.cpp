#include "motion/pegs/checkup/comparison.hpp"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "hal/device.hpp"
#include "motion/pegs/error_codes.hpp"

namespace ttt::motion::pegs {
namespace {

/// A speed outside these shares of the configured one is more than a battery's age explains.
constexpr double kSlowestShare = 0.72;
constexpr double kFastestShare = 1.3;
/// A peg that is this near its place is as configured.
constexpr double kPegSlackMm = 2.5;
/// The rolling gait allows the first peg to come half a pitch late.
constexpr double kLatestFirstPeg = 0.3;
/// The timeout must outlast a missed peg on a tired battery.
constexpr double kTimeoutPegs = 2.6;
/// The rolling gait has been tried up to these figures.
constexpr double kMostRollingDrivenMs = 100;
constexpr double kMostRollingBacklashMm = 1.2;
constexpr double kMostRollingOvershootMm = 4.6;
constexpr double kLeastRollingWayBack = 0.78;
/// A drive whose figures put the end of a move further off than this is not as configured.
constexpr double kDriveSlackMm = 3;

/// Returns how far the worst peg is from where `expected` has it, once their first pegs are laid together.
double worst_peg_mm(const AxisConfig& built, const AxisConfig& expected) {
  double worst_mm = 0;
  for (int peg = 0; peg < built.peg_count(); ++peg) {
    const double off_mm = built.peg_mm(peg) - built.peg_mm(0) - (expected.peg_mm(peg) - expected.peg_mm(0));
    worst_mm = std::max(worst_mm, std::abs(off_mm));
  }
  return worst_mm;
}

/// Returns the measured axis with its pegs described as even, and with the configured figures that it confirms.
AxisConfig as_even(const AxisConfig& built, const AxisConfig& configured) {
  AxisConfig even = built;
  const auto confirmed = [](double measured, double expected, double slack) {
    return std::abs(measured - expected) <= slack ? expected : measured;
  };
  even.pegs_mm.clear();
  even.pegs = built.peg_count();
  even.first_peg_mm = confirmed(built.peg_mm(0), configured.peg_mm(0), kPegSlackMm / 2);
  even.peg_pitch_mm =
      confirmed(std::round(100 * built.mean_pitch_mm()) / 100, configured.mean_pitch_mm(), kPegSlackMm / even.pegs);
  even.peg_width_mm = confirmed(built.peg_width_mm, configured.peg_width_mm, 0.5);
  even.travel_mm = 0;
  if (std::abs(even.length_mm() - built.travel_mm) > kPegSlackMm) even.travel_mm = built.travel_mm;
  return even;
}

class AxisComparison {
 public:
  AxisComparison(const Differences& differences, const Machine& configured, const MeasuredAxis& measured,
                 hal::Motor axis)
      : differences_(differences),
        machine_(configured),
        axis_(axis),
        name_(hal::axis_name(axis)),
        section_(section_of(axis)),
        configured_(configured.axes[axis]),
        built_(measured.built),
        bounce_ms_(measured.bounce_ms),
        speed_(std::round(built_.speed_mm_per_s * configured_.power_percent / built_.power_percent)) {}

  /// Reports, and returns whether the axis can roll.
  bool run() {
    const bool even = note_pegs();
    note_first_peg();
    note_speed();
    return (machine_.rolls() ? note_rolling_drive() : note_stepwise_drive()) && even && built_.end_stops;
  }

 private:
  void pass(const std::string& what, std::string message) {
    differences_.checkup().pass(check_of(axis_, what), std::move(message));
  }

  /// Returns whether they are evenly spaced.
  bool note_pegs() {
    const std::string check = check_of(axis_, "pegs");
    const AxisConfig even = as_even(built_, configured_);
    const bool is_even = worst_peg_mm(built_, even) <= kPegSlackMm / 2;
    const double off_mm = worst_peg_mm(built_, configured_);
    const std::string listed = fmt::format("{}.pegs_mm = [{}]", section_, fmt::join(built_.pegs_mm, ", "));
    if (built_.peg_count() != configured_.peg_count()) {
      const bool counts = is_even && configured_.pegs_mm.empty() && off_mm <= kPegSlackMm;
      differences_.note(
          check, codes::kWrongPegCount,
          fmt::format("The {} rail has {} pegs, not {}.", name_, built_.peg_count(), configured_.peg_count()),
          counts ? fmt::format("{}.pegs = {}", section_, even.pegs) : listed);
    } else if (off_mm > kPegSlackMm) {
      differences_.note(
          check, codes::kPegsUneven,
          fmt::format("The {} rail's pegs are up to {:.0f} mm from where the config has them.", name_, off_mm), listed);
    } else {
      pass("pegs", fmt::format("{} pegs, {:g} mm wide and at most {:.1f} mm from their places, where {:g} is allowed.",
                               built_.peg_count(), built_.peg_width_mm, off_mm, kPegSlackMm));
    }
    return is_even;
  }

  void note_first_peg() {
    const double late_mm = built_.peg_mm(0) - configured_.peg_mm(0);
    const bool harmless =
        machine_.rolls() ? late_mm <= kLatestFirstPeg * configured_.peg_pitch_mm : std::abs(late_mm) <= kPegSlackMm;
    if (harmless || !built_.end_stops) return;
    differences_.note(check_of(axis_, "end_stop"), codes::kWrongFirstPeg,
                      fmt::format("The {} rail's first peg is about {:.0f} mm from its end stop, not {:g}.", name_,
                                  built_.peg_mm(0), configured_.peg_mm(0)),
                      configured_.pegs_mm.empty()
                          ? fmt::format("{}.first_peg_mm = {:g}", section_, built_.peg_mm(0))
                          : fmt::format("{}.pegs_mm = [{}]", section_, fmt::join(built_.pegs_mm, ", ")));
  }

  void note_speed() {
    const double share = speed_ / configured_.speed_mm_per_s;
    const std::string slower =
        built_.power_percent == configured_.power_percent
            ? ""
            : fmt::format(" Its edges can be timed at no more than {}% of power.", built_.power_percent);
    if (share >= kSlowestShare && share <= kFastestShare) {
      return pass("speed", fmt::format("{:g} mm/s, or {:.0f}% of the config's, where {:.0f}% to {:.0f}% will do.{}",
                                       speed_, 100 * share, 100 * kSlowestShare, 100 * kFastestShare, slower));
    }
    const std::string power =
        slower.empty() ? "" : fmt::format(" and {}.power_percent = {}", section_, built_.power_percent);
    differences_.note(
        check_of(axis_, "speed"), codes::kWrongSpeed,
        fmt::format("The {} axis runs at {:g} mm/s, not {:g}{}.{}", name_, speed_, configured_.speed_mm_per_s,
                    share < 1 ? "; a weak battery, a slack belt or pegs further apart than is thought can do that" : "",
                    slower),
        fmt::format("{}.speed_mm_per_s = {:g}{}", section_, built_.speed_mm_per_s, power));
  }

  [[nodiscard]] std::string drive_in_words() const {
    const std::string bounce = bounce_ms_ > 0 ? fmt::format(", bounce {} ms", bounce_ms_) : "";
    return fmt::format("Spin-up {:g} ms, braking {:g} ms, backlash {:g} mm{}.", built_.driven_ms, built_.braked_ms,
                       built_.backlash_mm, bounce);
  }

  [[nodiscard]] std::string drive_settings() const {
    return fmt::format("{0}.driven_ms = {1:g}, {0}.braked_ms = {2:g} and {0}.backlash_mm = {3:g}", section_,
                       built_.driven_ms, built_.braked_ms, built_.backlash_mm);
  }

  bool note_rolling_drive() {
    Machine as_built = machine_;
    as_built.axes[axis_] = built_;
    as_built.axes[axis_].speed_mm_per_s = speed_;
    const double overshoot_mm = as_built.overshoot_mm(axis_);
    const std::string rests = fmt::format("Braked at a peg, it rests {:.1f} mm past its middle, where {:g} is allowed.",
                                          overshoot_mm, kMostRollingOvershootMm);
    if (overshoot_mm > kMostRollingOvershootMm) {
      differences_.note(
          check_of(axis_, "drive"), codes::kAxisOvershoots,
          fmt::format("The {} axis brakes too badly to stop on its pegs, so it must slow down first. {} {}", name_,
                      drive_in_words(), rests),
          drive_settings());
      return false;
    }
    // An axis that turns round from the near edge of a wide peg meets the next one so soon that it passes for a false
    // one.
    const double pitch_mm = built_.mean_pitch_mm();
    if (pitch_mm - built_.peg_width_mm / 2 + overshoot_mm < kLeastRollingWayBack * pitch_mm) {
      differences_.note(check_of(axis_, "drive"), codes::kWrongDrive,
                        fmt::format("The {} axis stops {:.1f} mm short of the middle of its wide pegs, so the head "
                                    "cannot roll from peg to peg. {}",
                                    name_, -overshoot_mm, drive_in_words()),
                        fmt::format("{}.pegs_mm = [{}]", section_, fmt::join(built_.pegs_mm, ", ")));
      return false;
    }
    pass("drive", drive_in_words() + " " + rests);
    return built_.power_percent == configured_.power_percent && built_.driven_ms <= kMostRollingDrivenMs &&
           built_.backlash_mm <= kMostRollingBacklashMm && bounce_ms_ <= machine_.debounce_ms + 1;
  }

  bool note_stepwise_drive() {
    const double driven_ms = configured_.driven_ms > 0 ? configured_.driven_ms : machine_.spin_up_ms;
    const double off_ms =
        std::max(std::abs(built_.driven_ms - driven_ms), std::abs(built_.braked_ms - configured_.braked_ms));
    const double off_mm =
        off_ms * built_.speed_mm_per_s / 1000 + std::abs(built_.backlash_mm - configured_.backlash_mm);
    const std::string margin = fmt::format("{} That is {:.1f} mm off the config's figures, where {:g} is allowed.",
                                           drive_in_words(), off_mm, kDriveSlackMm);
    if (off_mm <= kDriveSlackMm) {
      pass("drive", margin);
    } else {
      differences_.note(check_of(axis_, "drive"), codes::kWrongDrive,
                        fmt::format("The {} axis starts or stops otherwise than the config says. {}", name_, margin),
                        drive_settings());
    }
    return false;
  }

  const Differences& differences_;
  const Machine& machine_;
  hal::Motor axis_;
  const char* name_;
  std::string section_;
  const AxisConfig& configured_;
  const AxisConfig& built_;
  int bounce_ms_;
  /// This is the speed at the configured power.
  double speed_;
};

Machine rolling_with(Machine machine, const MeasuredAxes& measured) {
  for (const hal::Motor axis : hal::kAxes) {
    AxisConfig& rail = machine.axes[axis];
    rail = as_even(measured[axis].built, rail);
    machine.peg_timeout_ms =
        std::max(machine.peg_timeout_ms, 10 * static_cast<int>(std::ceil(kTimeoutPegs * rail.peg_time_ms() / 10)));
    machine.peg_timeout_ms = std::max(
        machine.peg_timeout_ms, static_cast<int>(1500 * rail.first_peg_mm / rail.speed_mm_per_s) + machine.spin_up_ms);
    machine.debounce_ms =
        std::min(machine.debounce_ms, std::max(static_cast<int>(500 * rail.peg_width_mm / rail.speed_mm_per_s), 1));
  }
  return machine;
}

}  // namespace

AxisConfig turned_round(AxisConfig axis) {
  std::ranges::reverse(axis.pegs_mm);
  for (double& peg_mm : axis.pegs_mm) peg_mm = std::round(10 * (axis.travel_mm - peg_mm)) / 10;
  axis.reversed = !axis.reversed;
  return axis;
}

bool gives_scale(const AxisConfig& configured, const AxisConfig& built) {
  return built.peg_count() == configured.peg_count() || worst_peg_mm(built, configured) <= kPegSlackMm;
}

Machine with_axes(const Machine& configured, const MeasuredAxes& measured) {
  // A place that is given by its peg moves with that peg, unless the rail is quite another one.
  Machine machine = configured;
  for (const hal::Motor axis : hal::kAxes) {
    if (worst_peg_mm(measured[axis].built, configured.axes[axis]) <= kPegSlackMm)
      machine.axes[axis] = measured[axis].built;
  }
  machine.layout_mm = machine.places_mm();
  for (const hal::Motor axis : hal::kAxes) machine.axes[axis] = measured[axis].built;
  return machine;
}

Machine compare_axes(const Differences& differences, const Machine& configured, const MeasuredAxes& measured) {
  bool can_roll = true;
  for (const hal::Motor axis : hal::kAxes)
    can_roll &= AxisComparison(differences, configured, measured[axis], axis).run();
  Machine rolling = rolling_with(configured, measured);
  return can_roll && rolling.rolls() ? rolling : with_axes(configured, measured);
}

}  // namespace ttt::motion::pegs
