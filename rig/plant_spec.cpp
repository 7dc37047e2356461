#include "rig/plant_spec.hpp"

namespace ttt::rig {

sim::PlantSpec plant_spec(const controller::Config& config) {
  const motion::Machine& machine = config.machine;
  const motion::AxisConfig& x = machine.axes[hal::kX];
  const motion::AxisConfig& y = machine.axes[hal::kY];
  const motion::Layout& layout = machine.layout;
  const auto point = [&](motion::Station station) { return sim::Point{x.peg_mm(station.x), y.peg_mm(station.y)}; };

  sim::PlantSpec spec;
  for (const hal::Motor axis : hal::kAxes) {
    const motion::AxisConfig& built = machine.axes[axis];
    spec.axes[axis] = {.pegs = built.pegs,
                       .first_peg_mm = built.first_peg_mm,
                       .peg_pitch_mm = built.peg_pitch_mm,
                       .peg_width_mm = built.peg_width_mm,
                       .top_speed_mm_per_s = built.speed_mm_per_s * 100 / built.power_percent,
                       .reversed = built.reversed};
  }
  spec.light.robot = config.simulator.robot_raw;
  spec.light.visitor = config.simulator.visitor_raw;
  spec.light.empty = config.simulator.empty_raw;
  spec.light.noise = config.simulator.noise_raw;
  spec.light.room = config.simulator.room_light_raw;
  spec.stroke_ms = machine.stroke_ms * machine.pliers_power_percent / 100.0;
  spec.pliers_reversed = machine.pliers_reversed;
  spec.start = point(layout.neutral);
  spec.sensor_offset = {layout.sensor_offset.x * x.peg_pitch_mm, layout.sensor_offset.y * y.peg_pitch_mm};
  spec.platform = point(layout.platform);
  spec.robot_reference = point(layout.robot_reference);
  spec.visitor_reference = point(layout.visitor_reference);
  spec.empty_reference = point(layout.empty_reference);
  for (std::size_t line = 0; line < 3; ++line) {
    spec.columns_mm[line] = x.peg_mm(layout.columns[line]);
    spec.rows_mm[line] = y.peg_mm(layout.rows[line]);
  }
  return spec;
}

}  // namespace ttt::rig
