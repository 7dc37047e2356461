#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "motion/error_codes.hpp"
#include "motion/head/directions.hpp"
#include "motion/steppers/pulser.hpp"
#include "motion/steppers/timing.hpp"
#include "motion/topics.hpp"

namespace ttt::motion::steppers {
namespace {

/// Two readings of a ruler differ by up to this much from the truth.
constexpr double kRulerSlackMm = 4;
/// A measured run covers this share of the rail.
constexpr double kLongRun = 0.9;

/// Nothing on the rails reports back, so setup has the builder measure each run. The doctor has only the light sensor.
class Survey {
 public:
  Survey(const Inspection& inspection, const Machine& configured, Verdict on_difference)
      : inspection_(inspection),
        checkup_(inspection.checkup),
        differences_(checkup_, on_difference),
        configured_(configured),
        found_(configured),
        pulser_(inspection.device) {}

  std::optional<Machine> run() {
    if (differences_.adjusts() && !checkup_.attempt("travel", [&] { measure_rails(); })) return std::nullopt;
    bool sees = false;
    if (!checkup_.attempt("directions", [&] { sees = find_directions(); })) return std::nullopt;
    for (const hal::Motor motor : hal::kAxes) {
      const auto loses_steps = [&](const Machine& trial) -> std::optional<bool> {
        if (home_way_mm_[motor]) return ruler_shows_loss(trial, motor);
        return sees ? sensor_shows_loss(inspection_, with_sure_pulses(found_), trial, motor) : std::nullopt;
      };
      if (!checkup_.attempt(head::check_of(motor, "pulses"),
                            [&] { fit_timing(differences_, found_, motor, loses_steps); }))
        return std::nullopt;
    }
    return found_;
  }

 private:
  void step(const Machine& machine, hal::Motor motor, int count) {
    Steps steps{};
    steps[motor] = count;
    pulser_.send(machine, steps);
  }

  /// Neither the step nor the rail can be trusted yet, so this sends enough for a rail that takes twice the steps.
  [[nodiscard]] int steps_to_any_stop(hal::Motor motor) const { return 2 * configured_.axes[motor].homing_steps(); }

  std::optional<Point> ask_way_to_platform() {
    const auto way = checkup_.person().numbers(
        2, "From the grip point to the middle of the platform, mm right and down (such as -120 32):",
        topics::kWayToPlatform);
    return way ? std::optional(Point{(*way)[0], (*way)[1]}) : std::nullopt;
  }

  void measure_rails() {
    pulser_.read_battery();
    const Machine sure = with_sure_pulses(found_);
    pulser_.send(sure, {-steps_to_any_stop(hal::kX), -steps_to_any_stop(hal::kY)});
    std::optional<Point> before = ask_way_to_platform();
    for (const hal::Motor motor : hal::kAxes) {
      if (before) step(sure, motor, steps_to_any_stop(motor));
      const std::optional<Point> after = before ? ask_way_to_platform() : std::nullopt;
      if (after) take_rail(motor, *before, *after);
      before = after;
    }
    for (const hal::Motor motor : hal::kAxes) {
      if (home_way_mm_[motor]) measure_step(motor);
      note_travel(motor);
    }
  }

  /// Takes the ways to the platform from one end stop and from the other.
  void take_rail(hal::Motor motor, Point before, Point after) {
    constexpr double kShortestMm = 50;
    constexpr double kLongestMm = 3000;
    const Point way = before - after;
    const double length_mm = std::abs(way.along(motor));
    if (std::abs(way.along(motor == hal::kX ? hal::kY : hal::kX)) > std::max(length_mm, kShortestMm)) {
      throw fault(codes::kAxesCrossed,
                  fmt::format("The {} motor moved the head along the other rail.", hal::axis_name(motor)),
                  "Exchange the cables of the two axes' motors, or measure again.");
    }
    if (length_mm < kShortestMm || length_mm > kLongestMm) {
      throw fault(codes::kAxisStalled,
                  fmt::format("By those answers the {} carriage moved {:g} mm from one end stop to the other.",
                              hal::axis_name(motor), length_mm),
                  "Check the motor's cable, the pawl and the belt, or measure again.");
    }
    AxisConfig& axis = found_.axes[motor];
    if (std::abs(length_mm - axis.travel_mm) > kRulerSlackMm) axis.travel_mm = length_mm;
    turned_[motor] = way.along(motor) < 0;
    axis.reversed = axis.reversed != *turned_[motor];
    home_way_mm_[motor] = std::max(before.along(motor), after.along(motor));
  }

  /// Homes the axis, steps it out with the pulses of `machine`, and returns how far the builder finds it to have gone.
  std::optional<double> measure_run(const Machine& machine, hal::Motor motor, int steps) {
    step(with_sure_pulses(found_), motor, -std::max(found_.axes[motor].homing_steps(), steps_to_any_stop(motor)));
    step(machine, motor, steps);
    const std::optional<Point> way = ask_way_to_platform();
    if (!way) return std::nullopt;
    return home_way_mm_[motor].value() - way->along(motor) + found_.axes[motor].backlash_mm;
  }

  /// The first run is short, in case the steps are much longer than believed. A long one then measures them well.
  void measure_step(hal::Motor motor) {
    AxisConfig& axis = found_.axes[motor];
    for (const double share : {kLongRun / 3, kLongRun}) {
      const int steps = std::max(static_cast<int>(share * axis.travel_mm / axis.step_mm), 1);
      const std::optional<double> run_mm = measure_run(with_sure_pulses(found_), motor, steps);
      if (!run_mm) return;
      const double configured_mm = configured_.axes[motor].step_mm;
      const bool as_configured = std::abs(*run_mm - steps * configured_mm) <= kRulerSlackMm;
      axis.step_mm = as_configured ? configured_mm : std::clamp(std::round(1000 * *run_mm / steps) / 1000, 0.5, 8.0);
    }
  }

  std::optional<bool> ruler_shows_loss(const Machine& trial, hal::Motor motor) {
    const AxisConfig& axis = found_.axes[motor];
    const int steps = static_cast<int>(kLongRun * axis.travel_mm / axis.step_mm);
    const std::optional<double> run_mm = measure_run(trial, motor, steps);
    return run_mm ? std::optional(*run_mm < steps * axis.step_mm - 2 * kRulerSlackMm) : std::nullopt;
  }

  void note_travel(hal::Motor motor) {
    const AxisConfig& axis = found_.axes[motor];
    const std::string check = head::check_of(motor, "travel");
    if (!home_way_mm_[motor]) return checkup_.skip(check, "Nobody measured, so the config's rail and step stay.");
    const std::string evidence = fmt::format("The {} carriage travels {:g} mm, in steps of {:g} mm.",
                                             hal::axis_name(motor), axis.travel_mm, axis.step_mm);
    if (axis.travel_mm == configured_.axes[motor].travel_mm && axis.step_mm == configured_.axes[motor].step_mm)
      return checkup_.pass(check, evidence);
    differences_.note(check, codes::kWrongTravel, evidence,
                      fmt::format("{0}.step_mm = {1:g} with {0}.travel_mm = {2:g}", head::section_of(motor),
                                  axis.step_mm, axis.travel_mm));
  }

  /// Returns whether the light sensor works.
  bool find_directions() {
    Machine sure = with_sure_pulses(found_);
    const bool sees = head::find_directions(inspection_, differences_, sure, turned_);
    found_.lamp = sure.lamp;
    found_.pliers_reversed = sure.pliers_reversed;
    for (const hal::Motor motor : hal::kAxes) {
      found_.axes[motor].reversed = sure.axes[motor].reversed;
      head::note_direction(differences_, motor, turned_[motor], configured_.axes[motor].reversed);
    }
    return sees;
  }

  const Inspection& inspection_;
  Checkup& checkup_;
  head::Differences differences_;
  const Machine& configured_;
  Machine found_;
  Pulser pulser_;
  /// This is the way from the home end stop to the platform, along each axis that was measured.
  std::array<std::optional<double>, hal::kAxisCount> home_way_mm_;
  /// For each axis, this says whether it has been found to run the other way than configured.
  head::Bearings turned_;
};

}  // namespace

bool Machine::measure(const Inspection& inspection, Verdict on_difference) {
  const std::optional<Machine> found = Survey(inspection, *this, on_difference).run();
  if (found) *this = *found;
  return found.has_value();
}

}  // namespace ttt::motion::steppers
