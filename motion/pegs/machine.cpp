#include "motion/pegs/machine.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace ttt::motion::pegs {
namespace {

/// A piece keeps this far, middle to middle, from any station that it must not disturb.
constexpr double kClearanceMm = 56;

/// Returns a few stations within reach of both the grip and the sensor, where a piece is in nobody's way.
std::vector<Station> spare_stations(const Machine& machine) {
  constexpr std::size_t kEnough = 8;
  const Layout& layout = machine.layout;
  const AxisConfig& x = machine.axes[hal::kX];
  const AxisConfig& y = machine.axes[hal::kY];
  std::vector<Station> taken{layout.neutral,           layout.platform,        layout.robot_reference,
                             layout.visitor_reference, layout.empty_reference, layout.bare_patch};
  for (const game::Cell cell : game::kCells) taken.push_back(layout.cell(cell));

  std::vector<Station> places;
  for (Station place; place.y < y.pegs; ++place.y) {
    for (place.x = 0; place.x < x.pegs && places.size() < kEnough; ++place.x) {
      const Station head = layout.viewpoint(place);
      const auto near = [&](Station other) {
        return std::abs(other.x - place.x) * x.peg_pitch_mm < kClearanceMm &&
               std::abs(other.y - place.y) * y.peg_pitch_mm < kClearanceMm;
      };
      const bool visible = head.x >= 0 && head.x < x.pegs && head.y >= 0 && head.y < y.pegs;
      if (visible && std::ranges::none_of(taken, near)) places.push_back(place);
    }
  }
  return places;
}

}  // namespace

hal::Tuning Machine::tuning() const {
  hal::Tuning result;
  for (const hal::Motor axis : hal::kAxes) {
    result.reversed[axis] = axes[axis].reversed;
    result.power_percent[axis] = static_cast<std::uint8_t>(axes[axis].power_percent);
  }
  result.reversed[hal::kPliers] = pliers_reversed;
  result.power_percent[hal::kPliers] = static_cast<std::uint8_t>(pliers_power_percent);
  result.debounce_ms = static_cast<std::uint8_t>(debounce_ms);
  result.samples = static_cast<std::uint8_t>(samples);
  // A standing start costs spin_up_ms, and wins about half of that back: the axis rests past its peg's leading edge.
  result.start_lag_ms = static_cast<std::uint8_t>(spin_up_ms / 2);
  result.peg_timeout_ms = static_cast<std::uint16_t>(peg_timeout_ms);
  result.settle_ms = static_cast<std::uint16_t>(settle_ms);
  result.stroke_ms = static_cast<std::uint16_t>(stroke_ms);
  result.own_light = has_own_light();
  result.lamp_ms = static_cast<std::uint16_t>(lamp_ms);
  return result;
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
  return spare_stations(*this).at(place.index);
}

Point Machine::point(Station station) const {
  return {axes[hal::kX].peg_mm(station.x), axes[hal::kY].peg_mm(station.y)};
}

Station Machine::within_reach(Station wanted) const {
  return {std::clamp(wanted.x, 0, axes[hal::kX].pegs - 1), std::clamp(wanted.y, 0, axes[hal::kY].pegs - 1)};
}

Geometry Machine::geometry() const {
  const AxisConfig& x = axes[hal::kX];
  const AxisConfig& y = axes[hal::kY];
  Geometry result{.width_mm = x.length_mm(),
                  .height_mm = y.length_mm(),
                  .sensor_offset = {layout.sensor_offset.x * x.peg_pitch_mm, layout.sensor_offset.y * y.peg_pitch_mm},
                  .neutral = point(layout.neutral),
                  .platform = point(layout.platform),
                  .robot_reference = point(layout.robot_reference),
                  .visitor_reference = point(layout.visitor_reference),
                  .empty_reference = point(layout.empty_reference)};
  for (const game::Cell cell : game::kCells) result.cells[cell.index()] = point(layout.cell(cell));
  for (const Station spare : spare_stations(*this)) result.spare_places.push_back(point(spare));
  for (const hal::Motor axis : hal::kAxes) {
    for (int peg = 0; peg < axes[axis].pegs; ++peg) result.rail_marks_mm[axis].push_back(axes[axis].peg_mm(peg));
  }
  return result;
}

JsonObject Machine::describe_axis(hal::Motor axis) const {
  const AxisConfig& rail = axes[axis];
  return JsonObject()
      .set("pegs", rail.pegs)
      .set("first_peg_mm", rail.first_peg_mm)
      .set("peg_pitch_mm", rail.peg_pitch_mm);
}

}  // namespace ttt::motion::pegs
