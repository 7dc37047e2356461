#include "exhibition/plotter/drawing.hpp"

#include <algorithm>
#include <cmath>

#include "controller/result_json.hpp"

namespace ttt::exhibition {
namespace {

/// A hundredth of a millimetre is finer than anyone can see, and short in JSON.
double rounded(double value) { return std::round(100 * value) / 100; }

JsonObject axis_json(const motion::MechanismConfig& mechanism, const motion::Geometry& places, hal::Motor axis) {
  return mechanism.describe_axis(axis)
      .set("length_mm", axis == hal::kX ? places.width_mm : places.height_mm)
      .set("marks_mm", places.rail_marks_mm[axis]);
}

}  // namespace

game::CellSet under_sensor(const motion::Geometry& places, motion::Point spot) {
  for (const game::Cell cell : game::kCells) {
    if (is_over(spot, places.cells[cell.index()])) return game::CellSet().with(cell);
  }
  return {};
}

bool is_over(motion::Point point, motion::Point place) {
  constexpr double kHalfAPieceMm = 16;
  return std::hypot(point.x_mm - place.x_mm, point.y_mm - place.y_mm) <= kHalfAPieceMm;
}

JsonObject to_json(motion::Point point) {
  return JsonObject().set("x", rounded(point.x_mm)).set("y", rounded(point.y_mm));
}

JsonObject to_json(const Pose& pose) {
  JsonObject object = to_json(pose.grip).set("jaws", rounded(pose.jaws)).set("lamp", pose.lamp);
  return object.set("holding", pose.holding).set("looked", controller::cell_numbers(pose.looked));
}

JsonObject geometry(const motion::MechanismConfig& mechanism, bool has_light_sensor) {
  const motion::Geometry places = mechanism.geometry();
  std::vector<JsonObject> cells;
  cells.reserve(places.cells.size());
  for (const motion::Point cell : places.cells) cells.push_back(to_json(cell));
  std::vector<JsonObject> tiles;
  if (has_light_sensor)
    std::ranges::transform(places.guide_tiles, std::back_inserter(tiles), [](motion::Point at) { return to_json(at); });
  JsonObject object;
  if (places.pivot) object.set("pivot", to_json(*places.pivot));
  return object.set("guide_tiles", tiles)
      .set("pneumatic", mechanism.pneumatic_pliers().has_value())
      .set("x_axis", axis_json(mechanism, places, hal::kX))
      .set("y_axis", axis_json(mechanism, places, hal::kY))
      .set("cells", cells)
      .set("neutral", to_json(places.neutral))
      .set("platform", to_json(places.platform))
      .set("sensor_offset", to_json(places.sensor_offset))
      .set("robot_reference", to_json(places.robot_reference))
      .set("visitor_reference", to_json(places.visitor_reference))
      .set("empty_reference", to_json(places.empty_reference));
}

JsonObject geometry_with_aliases(const motion::MechanismConfig& mechanism) {
  const motion::Geometry places = mechanism.geometry();
  return geometry(mechanism, false)
      .set("width", places.width_mm)
      .set("height", places.height_mm)
      .set("robot", to_json(places.robot_reference))
      .set("visitor", to_json(places.visitor_reference))
      .set("empty", to_json(places.empty_reference));
}

}  // namespace ttt::exhibition
