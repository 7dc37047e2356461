#include "motion/head/places.hpp"

#include <algorithm>
#include <cmath>

#include "motion/pegs/machine.hpp"

namespace ttt::motion::pegs {
namespace {

/// The head keeps this far from the end of an open rail.
constexpr double kBrinkMm = 5;

}  // namespace

std::vector<Point> Machine::candidate_points() const {
  constexpr double kGridMm = 8;
  const bool rolling = rolls();
  std::array<std::vector<double>, hal::kAxisCount> lines;
  for (const hal::Motor axis : hal::kAxes) {
    const AxisConfig& rail = axes[axis];
    const double offset_mm = sensor_offset().along(axis);
    const double last_mm = rail.peg_mm(rail.peg_count() - 1);
    const double step_mm = rolling ? rail.peg_pitch_mm : std::max(kGridMm, rail.span_mm() / kMostPegs);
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
  const Point spare = head::spare_points(*this).at(place.index);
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
      return head::spare_points(*this).at(place.index);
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

void Machine::give_up_bare_patch() {
  layout.bare_patch = layout.empty_reference;
  layout_mm.bare_patch = layout_mm.empty_reference;
}

Geometry Machine::geometry() const {
  Geometry result = head::Machine::geometry();
  result.rail_marks_mm = {axes[hal::kX].all_pegs_mm(), axes[hal::kY].all_pegs_mm()};
  return result;
}

}  // namespace ttt::motion::pegs
