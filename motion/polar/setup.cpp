// Setup finds the arm roughly from the four corners of its reach, and then exactly from the places that it is taught.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "motion/counting/survey.hpp"
#include "motion/error_codes.hpp"
#include "motion/head/backlash.hpp"
#include "motion/head/interview.hpp"
#include "motion/head/places.hpp"
#include "motion/polar/error_codes.hpp"
#include "motion/polar/fit.hpp"
#include "motion/polar/plane.hpp"

namespace ttt::motion::polar {
namespace {

/// A ruler and a coarse sensor together put a sound answer no further than this from the fit.
constexpr double kMostMisfitMm = 7;

/// The grip point's ways to the platform, with each joint at home (0) or at its other end stop (1). X comes first.
using CornerWays = std::array<std::array<Point, 2>, 2>;

/// Returns the turn that takes the slide from where it lay at X's home to where it lay at X's other end stop.
Way sweep_of(const CornerWays& ways) { return as_way(ways[1][1] - ways[1][0]) / as_way(ways[0][1] - ways[0][0]); }

/// A slide is as long at one end of the sweep as at the other.
bool looks_like_an_arm(const CornerWays& ways) {
  constexpr double kMostStretch = 0.15;
  constexpr double kLeastSweepDegrees = 20;
  constexpr double kShortestSlideMm = 50;
  const Way sweep = sweep_of(ways);
  return std::abs(as_way(ways[0][1] - ways[0][0])) >= kShortestSlideMm &&
         std::abs(std::abs(sweep) - 1) <= kMostStretch && std::abs(degrees_of(sweep)) >= kLeastSweepDegrees;
}

Error corners_misfit() {
  return fault(codes::kArmMisfit, "The four ways to the platform fit no arm that turns about one pivot and extends.",
               "Run setup again, and type the millimetres to the right and then those down, with a minus for left or "
               "up. The slide must point straight away from the pivot.");
}

/// Sets each joint's travel to what its motor's degrees between the end stops come to, with the gears as fitted.
void take_travel(Machine& arm) {
  for (const hal::Motor motor : hal::kAxes) {
    counting::AxisConfig& axis = arm.axes[motor];
    const double span_mm = arm.corners.back().degrees[motor] / axis.degrees_per_mm;
    axis.travel_mm = counting::to_places(span_mm - axis.backlash_mm, 1);
  }
}

bool is_buildable(const Machine& arm) {
  const auto geared = [](const counting::AxisConfig& axis) {
    return axis.degrees_per_mm >= counting::kLeastRatio && axis.degrees_per_mm <= counting::kMostRatio;
  };
  return arm.least_reach_mm >= kShortestReachMm && arm.least_reach_mm <= kLongestReachMm &&
         std::ranges::all_of(arm.axes, geared);
}

std::string arm_keys(const Machine& arm) {
  return fmt::format("arm.pivot_mm = [{:g}, {:g}], arm.home_degrees = {:g} and arm.least_reach_mm = {:g}",
                     arm.pivot().x_mm, arm.pivot().y_mm, arm.home_degrees, arm.least_reach_mm);
}

/// Finds the joints' directions and the arm's figures, with no regard to what the config said.
void take_corners(counting::DriveSurvey& survey, Machine& arm, CornerWays ways) {
  if (!looks_like_an_arm(ways)) {
    std::swap(ways[0][1], ways[1][0]);
    if (!looks_like_an_arm(ways)) throw corners_misfit();
    throw fault(codes::kAxesCrossed, "The X motor extends the arm, and the Y motor turns it.",
                "Exchange the cables of the two axes' motors, or measure again.");
  }
  survey.take_direction(hal::kX, degrees_of(sweep_of(ways)) < 0);
  if (degrees_of(sweep_of(ways)) < 0) std::swap(ways[0], ways[1]);
  const bool begins_extended = std::abs(as_way(ways[1][0] - ways[0][0])) > std::abs(as_way(ways[1][1] - ways[0][1]));
  survey.take_direction(hal::kY, begins_extended);
  arm.corners.clear();
  for (const bool turned : {false, true}) {
    std::array<Point, 2>& slide = ways[turned ? 1 : 0];
    if (begins_extended) std::swap(slide[0], slide[1]);
    for (const bool extended : {false, true}) {
      arm.corners.push_back(
          {kPlatform,
           slide[extended ? 1 : 0],
           {turned ? survey.span_degrees(hal::kX) : 0.0, extended ? survey.span_degrees(hal::kY) : 0.0},
           {turned, extended}});
    }
  }
  if (worst_misfit(arm, arm.corners).mm <= kMostMisfitMm)
    return survey.differences().checkup().pass("arm", "Its pivot and its reach are as the config says.");

  const double sweep_degrees = degrees_of(sweep_of(ways));
  const Way home = as_way(arm.point(kPlatform) - ways[0][0]);
  const Way slide = as_way(ways[0][0] - ways[0][1]);
  const Way pivot = home - as_way(ways[0][0] - ways[1][0]) / (heading(sweep_degrees) - 1.0);
  arm.pivot_mm = {pivot.real(), pivot.imag()};
  arm.home_degrees = degrees_of(slide);
  arm.least_reach_mm = std::abs(home - pivot);
  arm.axes[hal::kX].degrees_per_mm = survey.span_degrees(hal::kX) / sweep_degrees;
  arm.axes[hal::kY].degrees_per_mm = survey.span_degrees(hal::kY) / std::abs(slide);
  fit(arm, arm.corners, {.arm = true});
  if (!is_buildable(arm) || worst_misfit(arm, arm.corners).mm > kMostMisfitMm) throw corners_misfit();
  take_travel(arm);
  survey.differences().note("arm", codes::kWrongArm, "The corners of its reach are not where the config has them.",
                            arm_keys(arm));
}

/// Setup has the builder measure each corner, and the doctor only counts the degrees between them.
void find_reach(counting::DriveSurvey& survey, Machine& arm) {
  survey.differences().checkup().person().advise("The arm now goes to the ends of its reach. Keep its way clear.");
  CornerWays ways;
  bool measured = true;
  const auto ask = [&](Point& into) {
    const std::optional<Point> way = measured ? survey.ask_way_to_platform() : std::nullopt;
    measured = way.has_value();
    into = way.value_or(Point());
  };
  ask(ways[0][0]);
  survey.cross(hal::kX);
  ask(ways[1][0]);
  survey.cross(hal::kY);
  ask(ways[1][1]);
  survey.cross(hal::kX, -1);
  ask(ways[0][1]);
  if (measured) take_corners(survey, arm, ways);
  for (const hal::Motor motor : hal::kAxes) survey.note_travel_and_speed(motor);
}

void find_backlash(const Inspection& inspection, Machine& arm, hal::Motor motor) {
  constexpr double kSameAtGripMm = 1;
  const std::optional<double> more = head::unknown_backlash_mm(inspection, arm, motor);
  if (!more) return;
  double& backlash = arm.axes[motor].backlash_mm;
  const counting::AxisTerms terms = arm.terms(motor);
  const std::string check = head::check_of(motor, "backlash");
  if (std::abs(*more) * arm.lever(motor) <= kSameAtGripMm)
    return inspection.checkup.pass(check,
                                   fmt::format("It is about {:g} {}, as the config says.", backlash, terms.unit));
  backlash = std::clamp(counting::to_places(backlash + *more, 2), 0.0, 10.0);
  head::Differences(inspection.checkup, Verdict::kAdjusted)
      .note(check, codes::kWrongDrive,
            fmt::format("The {} axis loses {:g} {} on turning round.", hal::axis_name(motor), backlash, terms.unit),
            fmt::format("{}.{} = {:g}", head::section_of(motor), terms.backlash_key(), backlash));
}

/// `arm` is the one that arrived at the place, with both joints moving outwards.
Measurement at_the_motors(const Machine& arm, const head::TaughtWay& taught) {
  Measurement measured{.place = taught.place, .way = taught.way, .outwards = {true, true}};
  for (const hal::Motor motor : hal::kAxes) {
    const counting::AxisConfig& axis = arm.axes[motor];
    measured.degrees[motor] = (arm.carriages_for(taught.grip).along(motor) + axis.backlash_mm) * axis.degrees_per_mm;
  }
  return measured;
}

/// The sensor swings with the arm, so the tiles do not lie in straight rows.
void advise_on_guide_tiles(Person& builder, const Machine& arm) {
  std::string list = "The twelve guide tiles belong at these ways from the middle of cell 1, in mm right and down:";
  std::size_t count = 0;
  for (const Point tile : head::guide_tiles(arm)) {
    const Point way = tile - arm.point(Place::of(game::kCells.front()));
    list += fmt::format("{}{:5.0f} {:4.0f}", count++ % 4 == 0 ? "\n" : ",", way.x_mm, way.y_mm);
  }
  builder.advise(list);
}

}  // namespace

bool Machine::measure(const Inspection& inspection, Verdict on_difference) {
  Machine found = *this;
  counting::DriveSurvey survey(inspection, on_difference, *this, found);
  const bool sound = survey.find_end_stops() && inspection.checkup.attempt("arm", [&] { find_reach(survey, found); }) &&
                     inspection.checkup.attempt("directions", [&] { survey.find_directions(found); });
  if (sound) *this = found;
  return sound;
}

void Machine::learn_places(const Inspection& inspection) {
  // With these, each outer row and column is measured at both ends.
  constexpr std::array kOtherCorners{game::Cell{3}, game::Cell{7}};
  const head::MeasuredLayout before = places_mm();
  Machine pupil = *this;
  pupil.arrives_outwards = true;
  const std::optional<std::vector<head::TaughtWay>> answers = head::ask_for_places(inspection, pupil, kOtherCorners);
  layout_mm = pupil.layout_mm;
  for (const hal::Motor motor : hal::kAxes) find_backlash(inspection, *this, motor);
  if (answers) {
    std::vector<Measurement> all = corners;
    for (const head::TaughtWay& taught : *answers) {
      if (taught.place != kNeutral) all.push_back(at_the_motors(pupil, taught));
    }
    // Places alone say little about the arm, since each is measured from close by.
    if (!corners.empty()) layout_mm.platform = before.platform;
    fit(*this, all, {.arm = !corners.empty(), .places = true});
    const Misfit worst = worst_misfit(*this, all);
    if (!is_buildable(*this) || worst.mm > kMostMisfitMm) {
      throw fault(codes::kArmMisfit,
                  fmt::format("The answers fit no arm and no square board: the one about {} is {:.0f} mm out.",
                              worst.place.kind == Place::Kind::kCell ? fmt::format("cell {}", worst.place.index + 1)
                                                                     : std::string("the platform"),
                              worst.mm),
                  "Run setup again, and measure along the board's rows and columns.");
    }
    if (!corners.empty()) take_travel(*this);
    head::choose_bare_patch(*this);
    head::report_places(inspection.checkup, head::furthest_moved_mm(places_mm(), before),
                        fmt::format("All {} answers fit to within {:.0f} mm, with {}.", all.size(), std::ceil(worst.mm),
                                    arm_keys(*this)));
  }
  if (inspection.has_light_sensor) advise_on_guide_tiles(inspection.checkup.person(), *this);
}

}  // namespace ttt::motion::polar
