#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "motion/encoders/faults.hpp"
#include "motion/encoders/machine.hpp"
#include "motion/error_codes.hpp"
#include "motion/head/directions.hpp"
#include "motion/head/work.hpp"
#include "motion/topics.hpp"

namespace ttt::motion::encoders {
namespace {

/// Two readings of a ruler differ by up to this much from the truth.
constexpr double kRulerSlackMm = 4;
/// The degrees between the end stops may be off by this share, and a speed by this factor.
constexpr double kMostSpanError = 0.015;
constexpr double kMostSpeedFactor = 1.4;
/// A motor that stalls both ways within this many degrees has not moved its carriage.
constexpr int kLeastSpanDegrees = 60;

double to_places(double value, double places) {
  return std::round(value * std::pow(10, places)) / std::pow(10, places);
}

/// Runs each carriage from end stop to end stop. Setup has the builder measure that way, and the doctor only counts it.
class Survey {
 public:
  Survey(const Inspection& inspection, const Machine& configured, Verdict on_difference)
      : inspection_(inspection),
        checkup_(inspection.checkup),
        differences_(checkup_, on_difference),
        configured_(configured),
        found_(configured) {}

  std::optional<Machine> run() {
    bool sound = true;
    for (const hal::Motor axis : hal::kAxes)
      sound &= checkup_.attempt(head::check_of(axis, "end_stop"), [&] { find_end_stops(axis); });
    if (!sound || !checkup_.attempt("travel", [&] { find_travel(); }) ||
        !checkup_.attempt("directions", [&] { find_directions(); }))
      return std::nullopt;
    return found_;
  }

 private:
  hal::AxisCount turn(hal::Motor motor, int degrees, int percent) {
    std::array<hal::AxisRotation, hal::kAxisCount> turns{};
    turns[motor] = {degrees, percent, found_.axes[motor].coast_ms};
    hal::Rotation rotation = found_.rotation(turns);
    // Neither the gears nor the speed can be trusted yet.
    rotation.then.deadline_ms = head::move_ms(3.0 * rotation.then.deadline_ms);
    const hal::RotationReport report = inspection_.device.rotate(rotation);
    const hal::LegEnd end = report.then.end;
    if (end == hal::LegEnd::kStopped || end == hal::LegEnd::kInterrupted)
      throw head::cut_short(end, rotation.then.deadline_ms);
    return report.axes[motor];
  }

  /// Returns how many degrees it was to the end stop, or nothing if none held the motor. Home is the `way` -1.
  std::optional<int> run_to_stop(hal::Motor motor, int way) {
    constexpr double kRailsToTry = 4;
    const AxisConfig& axis = found_.axes[motor];
    const hal::AxisCount count =
        turn(motor, axis.degrees_for(way * kRailsToTry * axis.travel_mm), axis.homing_power_percent);
    return count.stalled ? std::optional(std::abs(count.degrees)) : std::nullopt;
  }

  /// Finds a power that moves the carriage and does not slip its belt, and leaves the carriage at home.
  void find_end_stops(hal::Motor motor) {
    constexpr int kMostTries = 4;
    int& percent = found_.axes[motor].homing_power_percent;
    for (int tries = 1;; ++tries) {
      const std::optional<int> span = run_to_stop(motor, 1) ? run_to_stop(motor, -1) : std::nullopt;
      span_degrees_[motor] = span.value_or(0);
      if (span_degrees_[motor] >= kLeastSpanDegrees) break;
      if (tries == kMostTries) throw span ? stalled_on_the_way(motor) : never_stalled(motor);
      percent = std::clamp(span ? percent * 4 / 3 : percent * 3 / 4, 10, 100);
    }
    const std::string check = head::check_of(motor, "end_stop");
    if (percent == configured_.axes[motor].homing_power_percent)
      return checkup_.pass(check, "The motor stalls gently at both ends of the rail.");
    differences_.note(check, codes::kWrongDrive,
                      fmt::format("The {} motor needs another power to find its end stops.", hal::axis_name(motor)),
                      fmt::format("{}.homing_power_percent = {}", head::section_of(motor), percent));
  }

  std::optional<Point> ask_way_to_platform() {
    if (!differences_.adjusts()) return std::nullopt;
    const auto way = checkup_.person().numbers(
        2, "From the grip point to the middle of the platform, mm right and down (such as -120 32):",
        topics::kWayToPlatform);
    return way ? std::optional(Point{(*way)[0], (*way)[1]}) : std::nullopt;
  }

  void find_travel() {
    std::optional<Point> before = ask_way_to_platform();
    for (const hal::Motor motor : hal::kAxes) {
      const double degrees_per_s = cross(motor);
      const std::optional<Point> after = before ? ask_way_to_platform() : std::nullopt;
      if (after) take_measured_way(motor, *before - *after);
      note_travel(motor);
      note_speed(motor, degrees_per_s / found_.axes[motor].degrees_per_mm);
      before = after;
    }
  }

  /// Takes a carriage from home to its other end stop, and returns the motor's speed on the way.
  double cross(hal::Motor motor) {
    const AxisConfig& axis = found_.axes[motor];
    const hal::Milliseconds start = inspection_.clock.now();
    const hal::AxisCount count =
        turn(motor, (axis.reversed ? -1 : 1) * span_degrees_[motor] * 4 / 5, axis.power_percent);
    const double took_s = hal::seconds(inspection_.clock.now() - start);
    if (count.stalled) throw stalled_on_the_way(motor);
    if (!run_to_stop(motor, 1)) throw never_stalled(motor);
    return std::abs(count.degrees) / took_s;
  }

  void take_measured_way(hal::Motor motor, Point way) {
    constexpr double kShortestMm = 50;
    constexpr double kLongestMm = 3000;
    const double length_mm = std::abs(way.along(motor));
    if (std::abs(way.along(motor == hal::kX ? hal::kY : hal::kX)) > std::max(length_mm, kShortestMm)) {
      throw fault(codes::kAxesCrossed,
                  fmt::format("The {} motor moved the head along the other rail.", hal::axis_name(motor)),
                  "Exchange the cables of the two axes' motors, or measure again.");
    }
    if (length_mm < kShortestMm || length_mm > kLongestMm) {
      return checkup_.person().advise(
          fmt::format("That makes the rail {:g} mm long, so the config's length stays.", length_mm));
    }
    AxisConfig& axis = found_.axes[motor];
    if (std::abs(length_mm - axis.travel_mm) > kRulerSlackMm) axis.travel_mm = length_mm;
    turned_[motor] = way.along(motor) < 0;
    axis.reversed = axis.reversed != *turned_[motor];
  }

  void note_travel(hal::Motor motor) {
    AxisConfig& axis = found_.axes[motor];
    const double degrees_per_mm = std::clamp(span_degrees_[motor] / (axis.travel_mm + axis.backlash_mm), 0.5, 100.0);
    const std::string check = head::check_of(motor, "travel");
    const std::string evidence = fmt::format("The {} motor turns {} degrees from one end stop to the other",
                                             hal::axis_name(motor), span_degrees_[motor]);
    if (std::abs(degrees_per_mm / axis.degrees_per_mm - 1) > kMostSpanError) {
      axis.degrees_per_mm = to_places(degrees_per_mm, 3);
    } else if (axis.travel_mm == configured_.axes[motor].travel_mm) {
      return checkup_.pass(check, evidence + ".");
    }
    differences_.note(check, codes::kWrongTravel, evidence + ", so its wheel or its rail is not the config's.",
                      fmt::format("{0}.degrees_per_mm = {1:g} with {0}.travel_mm = {2:g}", head::section_of(motor),
                                  axis.degrees_per_mm, axis.travel_mm));
  }

  void note_speed(hal::Motor motor, double speed_mm_per_s) {
    AxisConfig& axis = found_.axes[motor];
    const std::string check = head::check_of(motor, "speed");
    const std::string evidence =
        fmt::format("The {} carriage crosses its rail at {:.0f} mm/s.", hal::axis_name(motor), speed_mm_per_s);
    if (std::abs(std::log(speed_mm_per_s / axis.speed_mm_per_s)) <= std::log(kMostSpeedFactor))
      return checkup_.pass(check, evidence);
    axis.speed_mm_per_s = std::clamp(std::round(speed_mm_per_s), 10.0, 1000.0);
    differences_.note(check, codes::kWrongSpeed, evidence,
                      fmt::format("{}.speed_mm_per_s = {:g}", head::section_of(motor), axis.speed_mm_per_s));
  }

  void find_directions() {
    head::find_directions(inspection_, differences_, found_, turned_);
    for (const hal::Motor motor : hal::kAxes)
      head::note_direction(differences_, motor, turned_[motor], configured_.axes[motor].reversed);
  }

  const Inspection& inspection_;
  Checkup& checkup_;
  head::Differences differences_;
  const Machine& configured_;
  Machine found_;
  std::array<int, hal::kAxisCount> span_degrees_{};
  /// For each axis, this says whether it has been found to run the other way than configured.
  head::Bearings turned_;
};

}  // namespace

bool Machine::measure(const Inspection& inspection, Verdict on_difference) {
  const std::optional<Machine> found = Survey(inspection, *this, on_difference).run();
  if (found) *this = *found;
  return found.has_value();
}

}  // namespace ttt::motion::encoders
