#include "exhibition/plotter/drawing.hpp"

#include <cmath>

#include "controller/result_json.hpp"

namespace ttt::exhibition {
namespace {

/// Finer than anyone can see, and short in JSON.
double rounded(double value) { return std::round(100 * value) / 100; }

JsonObject to_json(const sim::AxisSpec& axis) {
  JsonObject object;
  object.set("pegs", axis.pegs).set("first_peg_mm", axis.first_peg_mm).set("peg_pitch_mm", axis.peg_pitch_mm);
  return object.set("length_mm", axis.length_mm());
}

}  // namespace

game::CellSet under_sensor(const sim::PlantSpec& spec, sim::Point grip) {
  const sim::Point spot{grip.x + spec.sensor_offset.x, grip.y + spec.sensor_offset.y};
  for (const game::Cell cell : game::kCells) {
    if (sim::distance_mm(spot, spec.centre(cell)) <= sim::kInCellMm) return game::CellSet().with(cell);
  }
  return {};
}

JsonObject to_json(sim::Point point) { return JsonObject().set("x", rounded(point.x)).set("y", rounded(point.y)); }

JsonObject to_json(const Pose& pose) {
  JsonObject object = to_json(pose.grip).set("jaws", rounded(pose.jaws)).set("lamp", pose.lamp);
  return object.set("holding", pose.holding).set("looked", controller::cell_numbers(pose.looked));
}

JsonObject geometry(const sim::PlantSpec& spec) {
  std::vector<JsonObject> cells;
  cells.reserve(game::kCells.size());
  for (const game::Cell cell : game::kCells) cells.push_back(to_json(spec.centre(cell)));
  JsonObject object;
  object.set("x_axis", to_json(spec.axes[0])).set("y_axis", to_json(spec.axes[1])).set("cells", cells);
  object.set("neutral", to_json(spec.start)).set("platform", to_json(spec.platform));
  object.set("sensor_offset", to_json(spec.sensor_offset)).set("robot_reference", to_json(spec.robot_reference));
  return object.set("visitor_reference", to_json(spec.visitor_reference))
      .set("empty_reference", to_json(spec.empty_reference));
}

JsonObject geometry_with_aliases(const sim::PlantSpec& spec) {
  return geometry(spec)
      .set("width", spec.axes[0].length_mm())
      .set("height", spec.axes[1].length_mm())
      .set("robot", to_json(spec.robot_reference))
      .set("visitor", to_json(spec.visitor_reference))
      .set("empty", to_json(spec.empty_reference));
}

}  // namespace ttt::exhibition
