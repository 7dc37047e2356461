#include "rig/plant_spec.hpp"

namespace ttt::rig {
namespace {

sim::Point plant_point(motion::Point point) { return {point.x_mm, point.y_mm}; }

void add_places(sim::PlantSpec& spec, const motion::Geometry& geometry) {
  spec.start = plant_point(geometry.neutral);
  spec.sensor_offset = plant_point(geometry.sensor_offset);
  spec.platform = plant_point(geometry.platform);
  spec.robot_reference = plant_point(geometry.robot_reference);
  spec.visitor_reference = plant_point(geometry.visitor_reference);
  spec.empty_reference = plant_point(geometry.empty_reference);
  for (const game::Cell cell : game::kCells) {
    spec.columns_mm.at(static_cast<std::size_t>(cell.column())) = geometry.cells[cell.index()].x_mm;
    spec.rows_mm.at(static_cast<std::size_t>(cell.row())) = geometry.cells[cell.index()].y_mm;
  }
}

/// Each mechanism has an overload of this function. They stand here because motion/ and sim/ may not see each other.
void add_drives(sim::PlantSpec& spec, const motion::pegs::Machine& machine) {
  for (const hal::Motor axis : hal::kAxes) {
    const motion::pegs::AxisConfig& built = machine.axes[axis];
    spec.axes[axis] = {.pegs = built.pegs,
                       .first_peg_mm = built.first_peg_mm,
                       .peg_pitch_mm = built.peg_pitch_mm,
                       .peg_width_mm = built.peg_width_mm,
                       .top_speed_mm_per_s = built.speed_mm_per_s * 100 / built.power_percent,
                       .reversed = built.reversed};
  }
  spec.stroke_ms = machine.stroke_ms * machine.pliers_power_percent / 100.0;
  spec.pliers_reversed = machine.pliers_reversed;
}

}  // namespace

sim::PlantSpec plant_spec(const controller::Config& config) {
  sim::PlantSpec spec;
  add_places(spec, config.mechanisms.chosen().geometry());
  config.mechanisms.visit_chosen([&](const auto& mechanism) { add_drives(spec, mechanism); });
  spec.light.robot = config.simulator.robot_raw;
  spec.light.visitor = config.simulator.visitor_raw;
  spec.light.empty = config.simulator.empty_raw;
  spec.light.noise = config.simulator.noise_raw;
  spec.light.room = config.simulator.room_light_raw;
  return spec;
}

}  // namespace ttt::rig
