#include "motion/pegs/places.hpp"

#include <algorithm>
#include <cmath>

namespace ttt::motion::pegs {
namespace {

/// A spare piece keeps this far, middle to middle, from any place that it must not disturb. The second figure is for a
/// crowded table.
constexpr std::array kClearancesMm{56.0, 44.0};
/// The sensor sees nothing of a piece that lies this far away.
constexpr double kOutOfSightMm = 31.5;
/// The head keeps this far from the end of an open rail.
constexpr double kBrinkMm = 5;

/// Returns the points at which the head may be sent, row by row, that the sensor reaches too.
std::vector<Point> candidate_points(const Machine& machine) {
  constexpr double kGridMm = 8;
  const bool rolls = machine.rolls();
  std::array<std::vector<double>, hal::kAxisCount> lines;
  for (const hal::Motor axis : hal::kAxes) {
    const AxisConfig& rail = machine.axes[axis];
    const double offset_mm = machine.sensor_offset().along(axis);
    const double last_mm = rail.peg_mm(rail.peg_count() - 1);
    const double step_mm = rolls ? rail.peg_pitch_mm : std::max(kGridMm, rail.span_mm() / kMostPegs);
    for (int line = 0; line * step_mm <= rail.span_mm() + 0.01; ++line) {
      const double at_mm = rail.peg_mm(0) + line * step_mm;
      const double head_mm = at_mm - offset_mm;
      if (head_mm >= rail.peg_mm(0) - 0.01 && head_mm <= last_mm + 0.01) lines[axis].push_back(at_mm);
    }
  }
  std::vector<Point> points;
  for (const double y_mm : lines[hal::kY]) {
    for (const double x_mm : lines[hal::kX]) points.push_back({x_mm, y_mm});
  }
  return points;
}

std::vector<Point> places_of_pieces(const Machine& machine) {
  std::vector<Point> places{machine.point(kPlatform), machine.point(kRobotReference), machine.point(kVisitorReference)};
  for (const game::Cell cell : game::kCells) places.push_back(machine.point(Place::of(cell)));
  return places;
}

bool is_clear(Point point, const std::vector<Point>& taken, double clearance_mm) {
  return std::ranges::none_of(taken, [&](Point other) { return apart_mm(point, other) < clearance_mm; });
}

}  // namespace

double apart_mm(Point one, Point other) {
  return std::max(std::abs(one.x_mm - other.x_mm), std::abs(one.y_mm - other.y_mm));
}

std::vector<Point> spare_points(const Machine& machine) {
  constexpr std::size_t kEnough = 8;
  std::vector<Point> taken = places_of_pieces(machine);
  for (const Place place : {kNeutral, kEmptyReference, kBarePatch}) taken.push_back(machine.point(place));
  const std::vector<Point> candidates = candidate_points(machine);
  std::vector<Point> spares;
  for (const double clearance_mm : kClearancesMm) {
    for (const Point point : candidates) {
      const bool free = is_clear(point, taken, clearance_mm) && is_clear(point, spares, kOutOfSightMm);
      if (free && spares.size() < kEnough) spares.push_back(point);
    }
    if (!spares.empty()) break;
  }
  return spares;
}

Point find_bare_patch(const Machine& machine) {
  // A new patch keeps further off, because the platform is wider than a piece and the places are known by ruler.
  constexpr double kWellClearMm = 40;
  const std::vector<Point> taken = places_of_pieces(machine);
  const Point head = machine.viewpoint(kBarePatch);
  if (machine.within_reach(head) == head && is_clear(machine.point(kBarePatch), taken, kOutOfSightMm)) {
    return machine.point(kBarePatch);
  }
  const Point platform = machine.point(kPlatform);
  Point best = machine.point(kEmptyReference);
  for (const Point point : candidate_points(machine)) {
    if (is_clear(point, taken, kWellClearMm) && apart_mm(point, platform) < apart_mm(best, platform)) best = point;
  }
  return best;
}

Station Machine::station(Place place) const {
  switch (place.kind) {
    case Place::Kind::kNeutral:
      return layout.neutral;
    case Place::Kind::kPlatform:
      return layout.platform;
    case Place::Kind::kRobotReference:
    case Place::Kind::kRobotLandmark:
      return layout.robot_reference;
    case Place::Kind::kVisitorReference:
    case Place::Kind::kVisitorLandmark:
      return layout.visitor_reference;
    case Place::Kind::kEmptyReference:
      return layout.empty_reference;
    case Place::Kind::kBarePatch:
      return layout.bare_patch;
    case Place::Kind::kCell:
      return layout.cell(game::kCells.at(place.index));
    case Place::Kind::kSpare:
      break;
  }
  const Point spare = spare_points(*this).at(place.index);
  return {axes[hal::kX].nearest_peg(spare.x_mm), axes[hal::kY].nearest_peg(spare.y_mm)};
}

Point Machine::point(Station station) const {
  return {axes[hal::kX].peg_mm(station.x), axes[hal::kY].peg_mm(station.y)};
}

Station Machine::within_reach(Station wanted) const {
  return {std::clamp(wanted.x, 0, axes[hal::kX].pegs - 1), std::clamp(wanted.y, 0, axes[hal::kY].pegs - 1)};
}

Point Machine::point(Place place) const {
  const auto either = [&](const std::vector<double>& measured) {
    return measured.empty() ? point(station(place)) : Point{measured[0], measured[1]};
  };
  switch (place.kind) {
    case Place::Kind::kNeutral:
      return either(layout_mm.neutral);
    case Place::Kind::kPlatform:
      return either(layout_mm.platform);
    case Place::Kind::kRobotReference:
    case Place::Kind::kRobotLandmark:
      return either(layout_mm.robot_reference);
    case Place::Kind::kVisitorReference:
    case Place::Kind::kVisitorLandmark:
      return either(layout_mm.visitor_reference);
    case Place::Kind::kEmptyReference:
      return either(layout_mm.empty_reference);
    case Place::Kind::kBarePatch:
      return either(layout_mm.bare_patch);
    case Place::Kind::kSpare:
      return spare_points(*this).at(place.index);
    case Place::Kind::kCell:
      break;
  }
  const game::Cell cell = game::kCells.at(place.index);
  Point middle = point(layout.cell(cell));
  if (!layout_mm.columns.empty()) middle.x_mm = layout_mm.columns.at(static_cast<std::size_t>(cell.column()));
  if (!layout_mm.rows.empty()) middle.y_mm = layout_mm.rows.at(static_cast<std::size_t>(cell.row()));
  return middle;
}

Point Machine::sensor_offset() const {
  if (!layout_mm.sensor_offset.empty()) return {layout_mm.sensor_offset[0], layout_mm.sensor_offset[1]};
  return {layout.sensor_offset.x * axes[hal::kX].mean_pitch_mm(),
          layout.sensor_offset.y * axes[hal::kY].mean_pitch_mm()};
}

Point Machine::within_reach(Point wanted) const {
  for (const hal::Motor axis : hal::kAxes) {
    const double margin_mm = axes[axis].end_stops ? 0 : kBrinkMm;
    wanted.along(axis) = std::max(std::min(wanted.along(axis), axes[axis].length_mm() - margin_mm), margin_mm);
  }
  return wanted;
}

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

void Machine::give_up_bare_patch() {
  layout.bare_patch = layout.empty_reference;
  layout_mm.bare_patch = layout_mm.empty_reference;
}

Geometry Machine::geometry() const {
  Geometry result{.width_mm = axes[hal::kX].length_mm(),
                  .height_mm = axes[hal::kY].length_mm(),
                  .sensor_offset = sensor_offset(),
                  .rail_marks_mm = {axes[hal::kX].all_pegs_mm(), axes[hal::kY].all_pegs_mm()},
                  .neutral = point(kNeutral),
                  .platform = point(kPlatform),
                  .robot_reference = point(kRobotReference),
                  .visitor_reference = point(kVisitorReference),
                  .empty_reference = point(kEmptyReference),
                  .spare_places = spare_points(*this)};
  for (const game::Cell cell : game::kCells) result.cells[cell.index()] = point(Place::of(cell));
  return result;
}

}  // namespace ttt::motion::pegs
