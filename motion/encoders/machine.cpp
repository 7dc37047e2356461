#include "motion/encoders/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "motion/counting/survey.hpp"
#include "motion/error_codes.hpp"
#include "motion/head/backlash.hpp"
#include "motion/head/contradictions.hpp"

namespace ttt::motion::encoders {
namespace {

/// Takes a rail's length and direction from the way that the head went while its carriage crossed it.
void take_measured_way(counting::DriveSurvey& survey, Machine& found, hal::Motor motor, Point way) {
  // Two readings of a ruler differ by up to this much from the truth.
  constexpr double kRulerSlackMm = 4;
  constexpr double kShortestMm = 50;
  constexpr double kLongestMm = 3000;
  const double length_mm = std::abs(way.along(motor));
  if (std::abs(way.along(motor == hal::kX ? hal::kY : hal::kX)) > std::max(length_mm, kShortestMm)) {
    throw fault(codes::kAxesCrossed,
                fmt::format("The {} motor moved the head along the other rail.", hal::axis_name(motor)),
                "Exchange the cables of the two axes' motors, or measure again.");
  }
  if (length_mm < kShortestMm || length_mm > kLongestMm) {
    return survey.differences().checkup().person().advise(
        fmt::format("That makes the rail {:g} mm long, so the config's length stays.", length_mm));
  }
  double& travel_mm = found.axes[motor].travel_mm;
  if (std::abs(length_mm - travel_mm) > kRulerSlackMm) travel_mm = length_mm;
  survey.take_direction(motor, way.along(motor) < 0);
}

/// Setup has the builder measure each rail, and the doctor only counts it.
void find_travel(counting::DriveSurvey& survey, Machine& found) {
  std::optional<Point> before = survey.ask_way_to_platform();
  for (const hal::Motor motor : hal::kAxes) {
    survey.cross(motor);
    const std::optional<Point> after = before ? survey.ask_way_to_platform() : std::nullopt;
    if (after) take_measured_way(survey, found, motor, *before - *after);
    survey.note_travel_and_speed(motor);
    before = after;
  }
}

}  // namespace

std::optional<Contradiction> Machine::find_contradiction() const {
  if (auto found = counting::Machine::find_contradiction()) return found;
  return head::contradiction_in_layout(
      *this, [&](const head::LaidOutPlace& place) { return head::beyond_the_rails(*this, place); });
}

bool Machine::measure(const Inspection& inspection, Verdict on_difference) {
  Machine found = *this;
  counting::DriveSurvey survey(inspection, on_difference, *this, found);
  const bool sound = survey.find_end_stops() &&
                     inspection.checkup.attempt("travel", [&] { find_travel(survey, found); }) &&
                     inspection.checkup.attempt("directions", [&] { survey.find_directions(found); });
  if (sound) *this = found;
  return sound;
}

void Machine::learn_places(const Inspection& inspection) { head::learn_places_and_backlash(inspection, *this); }

}  // namespace ttt::motion::encoders
