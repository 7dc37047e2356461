#include "rig/plant_spec.hpp"

#include <numbers>

#include "base/error.hpp"
#include "sim/plant_file.hpp"

namespace ttt::rig {
namespace {

sim::Point plant_point(motion::Point point) { return {point.x_mm, point.y_mm}; }

void add_places(sim::PlantSpec& spec, const motion::Geometry& geometry) {
  spec.guide_tiles = !geometry.guide_tiles.empty();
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
    sim::AxisSpec& rail = spec.axes[axis];
    rail = {.length_mm = built.length_mm(),
            .end_stops = built.end_stops,
            .peg_width_mm = built.peg_width_mm,
            .top_speed_mm_per_s = built.speed_mm_per_s * 100 / built.power_percent,
            .braked_ms = built.braked_ms,
            .backlash_mm = built.backlash_mm,
            .reversed = built.reversed};
    if (built.driven_ms > 0) rail.driven_ms = built.driven_ms;
    rail.pegs_mm.clear();
    for (int peg = 0; peg < built.peg_count(); ++peg) rail.pegs_mm.push_back(built.peg_mm(peg));
  }
}

void add_drives(sim::PlantSpec& spec, const motion::counting::Machine& machine) {
  constexpr double kBeltGrip = 0.55;
  for (const hal::Motor axis : hal::kAxes) {
    const motion::counting::AxisConfig& built = machine.axes[axis];
    sim::AxisSpec& rail = spec.axes[axis];
    rail.length_mm = built.travel_mm;
    // No switch is wired to this peg, which only keeps the rail valid at any length.
    rail.pegs_mm = {built.travel_mm / 2};
    rail.top_speed_mm_per_s = built.speed_mm_per_s * 100 / built.power_percent;
    rail.backlash_mm = built.backlash_mm;
    rail.degrees_per_mm = built.degrees_per_mm;
    rail.degrees_per_count = 360.0 / built.counts_per_turn;
    rail.belt_grip = std::max(kBeltGrip, (built.homing_power_percent + 10) / 100.0);
    rail.reversed = built.reversed;
  }
}

void add_drives(sim::PlantSpec& spec, const motion::polar::Machine& machine) {
  add_drives(spec, static_cast<const motion::counting::Machine&>(machine));
  spec.polar = true;
  spec.arm = {plant_point(machine.pivot()), machine.home_degrees, machine.least_reach_mm};
  // The config has the turning joint in degrees, and the plant in millimetres of the turntable's rim.
  const double mm_per_degree = spec.arm.rim_mm * std::numbers::pi / 180;
  sim::AxisSpec& rim = spec.axes[hal::kX];
  for (double* length : {&rim.length_mm, &rim.top_speed_mm_per_s, &rim.backlash_mm}) *length *= mm_per_degree;
  rim.degrees_per_mm /= mm_per_degree;
}

void add_drives(sim::PlantSpec& spec, const motion::steppers::Machine& machine) {
  // A builder leaves time to spare, so the pawl needs only these shares of a pulse and of a rest.
  constexpr double kThrowShare = 8.0 / 15;
  constexpr double kReturnShare = 2.0 / 3;
  for (const hal::Motor axis : hal::kAxes) {
    const motion::steppers::AxisConfig& built = machine.axes[axis];
    spec.axes[axis] = {.pegs_mm = {built.travel_mm / 2},
                       .length_mm = built.travel_mm,
                       .top_speed_mm_per_s = 1000 * built.step_mm / (kThrowShare * built.pulse_ms),
                       .backlash_mm = built.backlash_mm,
                       .reversed = built.reversed,
                       .step_mm = built.step_mm,
                       .return_ms = kReturnShare * built.rest_ms};
  }
}

void add_pliers(sim::PlantSpec& spec, const motion::head::Machine& machine) {
  spec.stroke_ms = machine.stroke_ms * machine.pliers_power_percent / 100.0;
  spec.pliers_reversed = machine.pliers_reversed;
  spec.pneumatic = machine.pneumatic_pliers().has_value();
  if (!spec.pneumatic) return;
  // Most of a stroke goes into building the pressure.
  spec.air = {.fill_ms = 0.6 * machine.stroke_ms, .leak_s = 2 * machine.hold_s};
  spec.stroke_ms = 0.2 * machine.stroke_ms;
}

sim::PlantSpec built_as_believed(const controller::Config& config) {
  sim::PlantSpec spec;
  add_places(spec, config.mechanisms.chosen().geometry());
  config.mechanisms.visit_chosen([&](const auto& mechanism) {
    add_drives(spec, mechanism);
    add_pliers(spec, mechanism);
  });
  spec.light.robot = config.simulator.robot_raw;
  spec.light.visitor = config.simulator.visitor_raw;
  spec.light.empty = config.simulator.empty_raw;
  spec.light.noise = config.simulator.noise_raw;
  spec.light.room = config.simulator.room_light_raw;
  spec.light.always_on = config.mechanisms.chosen().has_own_light();
  if (config.light.platform_gain > 0) spec.light.platform_gain = config.light.platform_gain;
  if (config.light.bare_platform_gain > 0) {
    constexpr double kDarkest = 1023;
    spec.light.platform = kDarkest - config.light.bare_platform_gain * (kDarkest - spec.light.empty);
  }
  return spec;
}

}  // namespace

sim::PlantSpec plant_spec(const controller::Config& config) {
  const std::string& path = config.simulator.plant_file;
  if (path.empty()) return built_as_believed(config);
  const std::string text = sim::read_plant_file(path);
  if (sim::is_plant_text(text)) return sim::parse_plant(text, path);
  try {
    return built_as_believed(controller::parse_config(text, path));
  } catch (const Error& error) {
    throw bad_input(error.error_code(), error.what(), "The file was read as a config, since it has no [plant] table.");
  }
}

}  // namespace ttt::rig
