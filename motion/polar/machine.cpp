#include "motion/polar/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "motion/head/contradictions.hpp"
#include "motion/head/findings.hpp"
#include "motion/head/places.hpp"
#include "motion/head/settings.hpp"
#include "motion/polar/plane.hpp"

namespace ttt::motion::polar {
namespace {

std::optional<Contradiction> beyond_the_arm(const Machine& arm, const head::LaidOutPlace& place) {
  // A place that was found by ruler may seem to be this far out of reach.
  constexpr double kSlackMm = 4;
  for (const bool by_grip : {true, false}) {
    if (!(by_grip ? place.gripped : place.seen)) continue;
    const Point grip = by_grip ? arm.point(place.place) : arm.viewpoint(place.place);
    if (head::apart_mm(arm.within_reach(grip), grip) <= kSlackMm) continue;
    const Point wanted = arm.carriages_for(grip);
    const Point reached = arm.clear_of_stops(wanted);
    const std::string why = std::abs(wanted.y_mm - reached.y_mm) > kSlackMm / 2
                                ? fmt::format("be {:.0f} mm long, and stops at {:.0f}",
                                              arm.least_reach_mm + wanted.y_mm, arm.least_reach_mm + reached.y_mm)
                                : fmt::format("point at {:.0f} degrees, and stops at {:.0f}",
                                              arm.home_degrees + wanted.x_mm, arm.home_degrees + reached.x_mm);
    return {{{place.keys[hal::kX], place.keys[hal::kY], "arm.pivot_mm", "arm.least_reach_mm", "arm.home_degrees",
              "x_axis.travel_degrees", "y_axis.travel_mm"},
             fmt::format("The {} cannot reach {}: the arm would have to {}.", by_grip ? "grip" : "sensor", place.words,
                         why),
             "Move that place or the arm's end stops, and run `ttt setup`."}};
  }
  return std::nullopt;
}

/// A joint that is read more coarsely than this at the arm's full reach cannot keep a piece within 8 mm.
std::optional<Contradiction> too_coarse(const Machine& arm, hal::Motor motor) {
  constexpr double kCoarsestMm = 4;
  const counting::AxisConfig& axis = arm.axes[motor];
  const double count_mm = 360.0 / axis.counts_per_turn / axis.degrees_per_mm * arm.lever(motor);
  if (count_mm <= kCoarsestMm) return std::nullopt;
  const std::string in = head::section_of(motor) + ".";
  return {{{in + "counts_per_turn", in + arm.terms(motor).ratio_key},
           fmt::format("One count of the {} axis moves the grip by up to {:.1f} mm, and {:g} mm is the most.",
                       hal::axis_name(motor), count_mm, kCoarsestMm),
           fmt::format("Gear that joint down further, or correct {}counts_per_turn.", in)}};
}

Way heading_to(const Machine& arm, Point point) { return heading(degrees_of(as_way(point - arm.pivot()))); }

}  // namespace

Machine::Machine() {
  axes[hal::kX] = {.travel_mm = 96, .degrees_per_mm = 60, .backlash_mm = 0.4, .speed_mm_per_s = 15};
  axes[hal::kY] = {.travel_mm = 264, .degrees_per_mm = 12, .speed_mm_per_s = 75};
  for (counting::AxisConfig& axis : axes) axis.counts_per_turn = 16;
  // A slow motor takes long over one coarse count.
  stall_ms = 300;
  // The usual table lies to the right of the pivot.
  constexpr double kRoomForArmMm = 128;
  head::MeasuredLayout& layout = layout_mm;
  for (std::vector<double>* place : {&layout.neutral, &layout.platform, &layout.robot_reference,
                                     &layout.visitor_reference, &layout.empty_reference, &layout.bare_patch})
    place->front() += kRoomForArmMm;
  for (double& column_mm : layout.columns) column_mm += kRoomForArmMm;
}

counting::AxisTerms Machine::terms(hal::Motor axis) const {
  if (axis == hal::kY) return {};
  return {"degrees", "gear_ratio", "How many degrees the motor turns for each degree of the arm."};
}

std::vector<Setting> Machine::settings() {
  std::vector<Setting> all{
      {"arm.pivot_mm", ListTarget{&pivot_mm, 2, 2, false},
       "The X axis turns the arm about this point, and Y extends it.", -head::kLongestRailMm, head::kLongestRailMm},
      {"arm.home_degrees", &home_degrees, "Where the arm points at its anticlockwise end stop, clockwise from X.", -360,
       360},
      {"arm.least_reach_mm", &least_reach_mm, "From the pivot to the grip point, with the arm drawn in.",
       kShortestReachMm, kLongestReachMm}};
  std::ranges::move(counting::Machine::settings(), std::back_inserter(all));
  for (const hal::Motor motor : hal::kAxes) {
    const std::string in = head::section_of(motor) + ".";
    all.insert(std::ranges::find(all, in + "reversed", &Setting::name),
               {in + "counts_per_turn", &axes[motor].counts_per_turn,
                "How finely the motor's angle is read: 360 by its own encoder.", 4, 360});
  }
  std::ranges::find(all, "layout.sensor_offset_mm", &Setting::name)->comment =
      "From the grip point to the light sensor: outwards along the arm, and clockwise across it.";
  return all;
}

std::optional<Contradiction> Machine::find_contradiction() const {
  if (axes[hal::kX].travel_mm > kWidestSweepDegrees) {
    return {{{"x_axis.travel_degrees"},
             fmt::format("The arm would sweep {:g} degrees, and {:g} is the most.", axes[hal::kX].travel_mm,
                         kWidestSweepDegrees),
             "Move its end stops closer together."}};
  }
  for (const hal::Motor motor : hal::kAxes) {
    if (auto found = too_coarse(*this, motor)) return found;
  }
  if (auto found = counting::Machine::find_contradiction()) return found;
  return head::contradiction_in_layout(*this,
                                       [&](const head::LaidOutPlace& place) { return beyond_the_arm(*this, place); });
}

Point Machine::carriages_for(Point grip) const {
  const Way beam = as_way(grip - pivot());
  const double middle = axes[hal::kX].travel_mm / 2;
  return {middle + degrees_of(beam / heading(home_degrees + middle)), std::abs(beam) - least_reach_mm};
}

Point Machine::grip_for(Point carriages) const {
  return pivot() + as_point((least_reach_mm + carriages.y_mm) * heading(home_degrees + carriages.x_mm));
}

double Machine::lever(hal::Motor axis) const {
  return axis == hal::kX ? (least_reach_mm + axes[hal::kY].travel_mm) * kRadiansPerDegree : 1;
}

Point Machine::grip_to_see(Point seen) const {
  const Point offset = sensor_offset();
  const double ahead_mm = std::sqrt(std::max(std::norm(as_way(seen - pivot())) - offset.y_mm * offset.y_mm, 0.0));
  const Way pointing = heading_to(*this, seen) / heading(degrees_of({ahead_mm, offset.y_mm}));
  return pivot() + as_point(std::max(ahead_mm - offset.x_mm, 1.0) * pointing);
}

Point Machine::seen_from(Point grip) const {
  return grip + as_point(as_way(sensor_offset()) * heading_to(*this, grip));
}

Point Machine::sensor_offset_for(Point grip, Point seen) const {
  return as_point(as_way(seen - grip) / heading_to(*this, grip));
}

Point Machine::extent() const {
  constexpr double kMarginMm = 48;
  Point corner = pivot();
  for (const Place place : {kNeutral, kPlatform, kRobotReference, kVisitorReference, kEmptyReference,
                            Place::of(game::kCells.front()), Place::of(game::kCells.back())}) {
    for (const hal::Motor axis : hal::kAxes)
      corner.along(axis) = std::max(corner.along(axis), point(place).along(axis));
  }
  return corner + Point{kMarginMm, kMarginMm};
}

Geometry Machine::geometry() const {
  Geometry all = counting::Machine::geometry();
  all.pivot = pivot();
  return all;
}

std::vector<Waypoint> Machine::estimate_rotation(const hal::Rotation& rotation, Point from) const {
  // An arc is drawn as chords of at most this angle.
  constexpr double kChordDegrees = 6;
  std::vector<Waypoint> path;
  for (const Waypoint& next : counting::Machine::estimate_rotation(rotation, from)) {
    const Waypoint last = path.empty() ? next : path.back();
    const Point start = carriages_for(last.at);
    const Point way = carriages_for(next.at) - start;
    const int chords = static_cast<int>(std::ceil(std::abs(way.x_mm) / kChordDegrees));
    for (int chord = 1; chord < chords; ++chord) {
      path.push_back({last.time + (next.time - last.time) * chord / chords,
                      grip_for(start + Point{way.x_mm * chord / chords, way.y_mm * chord / chords})});
    }
    path.push_back(next);
  }
  return path;
}

std::string Machine::ask_if_home(hal::Motor axis) const {
  return axis == hal::kX ? "Seen from above, has the arm turned as far anticlockwise as it goes?"
                         : "Is the arm drawn in as far as it goes?";
}

}  // namespace ttt::motion::polar
