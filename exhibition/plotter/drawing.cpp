#include "exhibition/plotter/drawing.hpp"

#include <cmath>

#include "replay/turn_view.hpp"

namespace ttt::exhibition {
namespace {

/// Finer than anyone can see, and short in JSON.
double rounded(double value) { return std::round(100 * value) / 100; }

JsonObject to_json(const sim::AxisSpec& axis) {
  JsonObject object;
  object.set("pegs", axis.pegs).set("first_peg_mm", axis.first_peg_mm).set("peg_pitch_mm", axis.peg_pitch_mm);
  return object.set("length_mm", axis.length_mm());
}

JsonObject to_json(hal::Sound sound) {
  std::vector<std::vector<int>> notes;
  for (const hal::Note note : hal::tune(sound)) notes.push_back({note.hertz, note.length_ms});
  return JsonObject().set("name", hal::name(sound)).set("notes", notes);
}

}  // namespace

std::vector<int> numbers(game::CellSet cells) {
  std::vector<int> listed;
  for (const game::Cell cell : cells) listed.push_back(cell.number);
  return listed;
}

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
  return object.set("holding", pose.holding).set("looked", numbers(pose.looked));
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

JsonObject to_json(const controller::TurnResult& result, const vision::LightRules& rules) {
  JsonObject object = result.json().set("robot_s", hal::seconds(result.time())).set("cells", numbers(result.cells));
  if (result.reading) {
    std::vector<double> confidence;
    for (const vision::CellReading& cell : result.reading->cells) confidence.push_back(rounded(cell.confidence));
    object.set("confidence", confidence);
  }
  if (result.scan) object.set("scan", replay::scan_view(*result.scan, rules));
  if (result.sound) object.set("sound", to_json(*result.sound));
  return object;
}

}  // namespace ttt::exhibition
