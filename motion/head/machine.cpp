#include "motion/head/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "motion/error_codes.hpp"
#include "motion/guide.hpp"
#include "motion/head/places.hpp"
#include "motion/head/route.hpp"
#include "motion/head/work.hpp"

namespace ttt::motion::head {
namespace {

constexpr double kStudMm = 8;

Point point_of(const std::vector<double>& pair) { return {pair.at(0), pair.at(1)}; }

}  // namespace

MeasuredLayout usual_layout() {
  return {.neutral = {16, 16},
          .platform = {48, 48},
          .robot_reference = {48, 112},
          .visitor_reference = {48, 176},
          .empty_reference = {48, 240},
          .bare_patch = {80, 80},
          .columns = {112, 176, 240},
          .rows = {112, 176, 240},
          .sensor_offset = {32, 0}};
}

Point Machine::within_reach(Point wanted) const {
  return {std::clamp(wanted.x_mm, 0.0, extent().x_mm), std::clamp(wanted.y_mm, 0.0, extent().y_mm)};
}

Point Machine::point(Place place) const {
  if (place == kTileLandmark || place == kGapLandmark) {
    const GuideCorner corner = far_corner(cell_points(*this), viewpoint(kVisitorReference));
    return seen_from(place == kTileLandmark ? corner.tile : corner.gap);
  }
  switch (place.kind) {
    case Place::Kind::kNeutral:
      return point_of(layout_mm.neutral);
    case Place::Kind::kPlatform:
      return point_of(layout_mm.platform);
    case Place::Kind::kRobotReference:
    case Place::Kind::kRobotLandmark:
      return point_of(layout_mm.robot_reference);
    case Place::Kind::kVisitorReference:
    case Place::Kind::kVisitorLandmark:
      return point_of(layout_mm.visitor_reference);
    case Place::Kind::kEmptyReference:
      return point_of(layout_mm.empty_reference);
    case Place::Kind::kBarePatch:
      return point_of(layout_mm.bare_patch);
    case Place::Kind::kSpare:
      return spare_points(*this).at(place.index);
    case Place::Kind::kCell:
      break;
  }
  const game::Cell cell = game::kCells.at(place.index);
  return {layout_mm.columns.at(static_cast<std::size_t>(cell.column())),
          layout_mm.rows.at(static_cast<std::size_t>(cell.row()))};
}

std::string Machine::ask_if_home(hal::Motor axis) const {
  return fmt::format("Is the head at the {} end of its rail, on the side of cell 1?", axis == hal::kX ? "left" : "top");
}

Point Machine::sensor_offset() const { return point_of(layout_mm.sensor_offset); }

MeasuredLayout Machine::places_mm() const {
  const auto pair = [](Point at) { return std::vector{at.x_mm, at.y_mm}; };
  MeasuredLayout all{.neutral = pair(point(kNeutral)),
                     .platform = pair(point(kPlatform)),
                     .robot_reference = pair(point(kRobotReference)),
                     .visitor_reference = pair(point(kVisitorReference)),
                     .empty_reference = pair(point(kEmptyReference)),
                     .bare_patch = pair(point(kBarePatch)),
                     .sensor_offset = pair(sensor_offset())};
  for (const int diagonal : {1, 5, 9}) {
    const Point middle = point(Place::of(game::Cell{diagonal}));
    all.columns.push_back(middle.x_mm);
    all.rows.push_back(middle.y_mm);
  }
  return all;
}

std::vector<Point> Machine::candidate_points() const {
  constexpr int kMostLines = 60;
  const double step_mm = std::max(kStudMm, std::max(extent().x_mm, extent().y_mm) / kMostLines);
  const auto reaches = [&](Point point) { return apart_mm(within_reach(point), point) < 0.01; };
  std::vector<Point> points;
  for (int row = 1; (row + 1) * step_mm <= extent().y_mm; ++row) {
    for (int column = 1; (column + 1) * step_mm <= extent().x_mm; ++column) {
      const Point point{column * step_mm, row * step_mm};
      if (reaches(point) && reaches(grip_to_see(point))) points.push_back(point);
    }
  }
  return points;
}

Point Machine::jog_target(Point from, JogSteps steps) const {
  const Point target = from + Point{steps.x * kStudMm, steps.y * kStudMm};
  if (apart_mm(within_reach(target), target) < 0.01) return target;
  throw refusal(codes::kEndOfRail, fmt::format("The head cannot reach ({:.0f}, {:.0f}) mm.", target.x_mm, target.y_mm),
                "Jog the other way.");
}

JogSteps Machine::jog_steps_to(Point at) const {
  return {static_cast<int>(std::lround(at.x_mm / kStudMm)), static_cast<int>(std::lround(at.y_mm / kStudMm))};
}

std::optional<PneumaticPliers> Machine::pneumatic_pliers() const {
  if (pliers_kind != "pneumatic") return std::nullopt;
  hal::Move pump = stroke_work(*this, false);
  pump.deadline_ms = deadline_for(pump, 0);
  return {{pump, hal::Milliseconds(std::lround(1000 * hold_s))}};
}

Geometry Machine::geometry() const {
  return {.width_mm = extent().x_mm,
          .height_mm = extent().y_mm,
          .sensor_offset = sensor_offset(),
          .neutral = point(kNeutral),
          .platform = point(kPlatform),
          .robot_reference = point(kRobotReference),
          .visitor_reference = point(kVisitorReference),
          .empty_reference = point(kEmptyReference),
          .cells = cell_points(*this),
          .spare_places = spare_points(*this),
          .guide_tiles = guide_tiles(*this)};
}

std::vector<Waypoint> Machine::estimate_path(const hal::Move& move, Point from) const {
  return {{.at = from}, after_work(*this, move, from, 0)};
}

bool Machine::reads_twice() const {
  // The shadow of a passing hand is taken to last at least this long. It must reach one of a look's dark readings.
  constexpr double kBriefestShadowMs = 290;
  // The slowest device takes this long for each lit sample and its share of the dark ones.
  constexpr double kSlowestSampleMs = 7.5;
  return has_own_light() || 2 * lamp_ms + kSlowestSampleMs * samples > kBriefestShadowMs;
}

}  // namespace ttt::motion::head
