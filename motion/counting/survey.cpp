#include "motion/counting/survey.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "motion/counting/faults.hpp"
#include "motion/error_codes.hpp"
#include "motion/head/work.hpp"
#include "motion/topics.hpp"

namespace ttt::motion::counting {
namespace {

/// The degrees between the end stops may be off by this share, and a speed by this factor.
constexpr double kMostSpanError = 0.015;
constexpr double kMostSpeedFactor = 1.4;
/// A motor that stalls both ways within this many degrees has not moved its carriage.
constexpr int kLeastSpanDegrees = 60;

}  // namespace

double to_places(double value, int places) { return std::round(value * std::pow(10, places)) / std::pow(10, places); }

hal::AxisCount DriveSurvey::turn(hal::Motor motor, int degrees, int percent) {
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

std::optional<int> DriveSurvey::run_to_stop(hal::Motor motor, int way) {
  constexpr double kRailsToTry = 4;
  const AxisConfig& axis = found_.axes[motor];
  const hal::AxisCount count =
      turn(motor, axis.degrees_for(way * kRailsToTry * axis.travel_mm), axis.homing_power_percent);
  return count.stalled ? std::optional(std::abs(count.degrees)) : std::nullopt;
}

void DriveSurvey::find_end_stops(hal::Motor motor) {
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
    return checkup_.pass(check, "The motor stalls gently at both end stops.");
  differences_.note(check, codes::kWrongDrive,
                    fmt::format("The {} motor needs another power to find its end stops.", hal::axis_name(motor)),
                    fmt::format("{}.homing_power_percent = {}", head::section_of(motor), percent));
}

bool DriveSurvey::find_end_stops() {
  bool sound = true;
  for (const hal::Motor axis : hal::kAxes)
    sound &= checkup_.attempt(head::check_of(axis, "end_stop"), [&] { find_end_stops(axis); });
  return sound;
}

std::optional<Point> DriveSurvey::ask_way_to_platform() const {
  if (!differences_.adjusts()) return std::nullopt;
  const auto way = checkup_.person().numbers(
      2, "From the grip point to the middle of the platform, mm right and down (such as -120 32):",
      topics::kWayToPlatform);
  return way ? std::optional(Point{(*way)[0], (*way)[1]}) : std::nullopt;
}

void DriveSurvey::cross(hal::Motor motor, int way) {
  const AxisConfig& axis = found_.axes[motor];
  const hal::Milliseconds start = inspection_.clock.now();
  const hal::AxisCount count =
      turn(motor, (axis.reversed ? -way : way) * span_degrees_[motor] * 4 / 5, axis.power_percent);
  degrees_per_s_[motor] = std::abs(count.degrees) / hal::seconds(inspection_.clock.now() - start);
  if (count.stalled) throw stalled_on_the_way(motor);
  if (!run_to_stop(motor, way)) throw never_stalled(motor);
}

void DriveSurvey::take_direction(hal::Motor motor, bool wrong) {
  turned_[motor] = wrong;
  found_.axes[motor].reversed = found_.axes[motor].reversed != wrong;
}

void DriveSurvey::note_travel_and_speed(hal::Motor motor) {
  note_travel(motor);
  note_speed(motor);
}

void DriveSurvey::note_travel(hal::Motor motor) {
  AxisConfig& axis = found_.axes[motor];
  const AxisConfig& before = configured_.axes[motor];
  const double span_mm = axis.travel_mm + axis.backlash_mm;
  const double ratio = std::clamp(span_degrees_[motor] / span_mm, kLeastRatio, kMostRatio);
  if (std::abs(ratio / axis.degrees_per_mm - 1) > kMostSpanError + axis.coarseness_mm() / span_mm)
    axis.degrees_per_mm = to_places(ratio, 3);
  const std::string check = head::check_of(motor, "travel");
  const std::string evidence = fmt::format("The {} motor turns {} degrees from one end stop to the other",
                                           hal::axis_name(motor), span_degrees_[motor]);
  if (axis.degrees_per_mm == before.degrees_per_mm && axis.travel_mm == before.travel_mm)
    return checkup_.pass(check, evidence + ".");
  const AxisTerms terms = found_.terms(motor);
  differences_.note(check, codes::kWrongTravel, evidence + ", so its gearing or its travel is not the config's.",
                    fmt::format("{0}.{1} = {2:g} with {0}.{3} = {4:g}", head::section_of(motor), terms.ratio_key,
                                axis.degrees_per_mm, terms.travel_key(), axis.travel_mm));
}

void DriveSurvey::note_speed(hal::Motor motor) {
  AxisConfig& axis = found_.axes[motor];
  const AxisTerms terms = found_.terms(motor);
  const double speed = degrees_per_s_[motor] / axis.degrees_per_mm;
  const std::string check = head::check_of(motor, "speed");
  const std::string evidence =
      fmt::format("The {} axis crosses its travel at {:.0f} {}/s.", hal::axis_name(motor), speed, terms.unit);
  if (std::abs(std::log(speed / axis.speed_mm_per_s)) <= std::log(kMostSpeedFactor))
    return checkup_.pass(check, evidence);
  axis.speed_mm_per_s = std::clamp(std::round(speed), 2.0, 1000.0);
  differences_.note(check, codes::kWrongSpeed, evidence,
                    fmt::format("{}.{} = {:g}", head::section_of(motor), terms.speed_key(), axis.speed_mm_per_s));
}

}  // namespace ttt::motion::counting
