#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "game/board.hpp"

namespace ttt::sim {

/// A position in millimetres from the home ends of the two rails, with x to the right and y down.
struct Point {
  double x = 0;
  double y = 0;

  bool operator==(const Point&) const = default;
};

[[nodiscard]] inline double distance_mm(Point from, Point to) { return std::hypot(to.x - from.x, to.y - from.y); }

constexpr double kPieceMm = 32;
/// A piece whose centre is this near a cell's centre lies in that cell.
constexpr double kInCellMm = 16;
constexpr Point kPlatformMm{48, 32};
/// The jaws catch a piece whose centre is this near the grip point, on each axis.
constexpr double kJawReachMm = 12;

[[nodiscard]] inline bool within_jaws(Point piece, Point grip_point) {
  return std::abs(piece.x - grip_point.x) <= kJawReachMm && std::abs(piece.y - grip_point.y) <= kJawReachMm;
}

/// Returns the centres of `count` evenly spaced pegs.
[[nodiscard]] inline std::vector<double> even_pegs(int count, double first_mm = 16, double pitch_mm = 32) {
  std::vector<double> pegs_mm(static_cast<std::size_t>(count));
  for (int peg = 0; double& centre : pegs_mm) centre = first_mm + peg++ * pitch_mm;
  return pegs_mm;
}

struct AxisSpec {
  /// The pegs' centres, in rising order. There is at least one.
  std::vector<double> pegs_mm = even_pegs(9);
  /// The carriage's travel. Without end stops, it falls off when it passes either end.
  double length_mm = 288;
  bool end_stops = true;
  double peg_width_mm = 8;
  /// Each peg is off its place by up to this much.
  double peg_error_mm = 0;
  /// The speed at full power, with a fresh battery.
  double top_speed_mm_per_s = 150;
  /// These are the time constants of the speed while the motor is driven, braked and floating.
  double driven_ms = 60;
  double braked_ms = 40;
  double floating_ms = 300;
  double bounce_ms = 5;
  /// The motor turns this far before the carriage follows, each time that it turns round.
  double backlash_mm = 0;
  /// The motor turns this far for each millimetre of belt.
  double degrees_per_mm = 6;
  /// The device reads the motor's angle in steps of this size. At 1 that is the motor's own encoder.
  double degrees_per_count = 1;
  /// The belt holds up to this share of full power, so that a gentler motor stalls against an end stop. At 0 it always
  /// slips there.
  double belt_grip = 0;
  /// The motor's plug is the other way round.
  bool reversed = false;
  /// If this is above 0, the motor works a ratchet that moves the belt this far with each whole throw. A throw takes as
  /// long as a step would at the top speed, and the pawl needs `return_ms` to come back.
  double step_mm = 0;
  double return_ms = 20;

  bool operator==(const AxisSpec&) const = default;
};

struct LightSpec {
  /// Raw readings with the lamp on, in a room of `kUsualRoom`. Lower is brighter.
  double robot = 690;
  double empty = 760;
  double visitor = 800;
  /// The bare platform reads like the baseplate, unless this is set.
  std::optional<double> platform;
  /// A piece on the platform is nearer the sensor, and so this many times as bright.
  double platform_gain = 1.1;
  double noise = 5;
  /// How much the room's light alone takes off the reading of the bare baseplate.
  static constexpr double kUsualRoom = 40;
  double room = kUsualRoom;
  /// The room's light swings by this share, as a sine.
  double flicker_fraction = 0;
  double flicker_hz = 100;
  double spot_mm = 10;
  /// Each value is this old when the sensor gives it out.
  double lag_ms = 0;
  int period_ms = 3;
  /// The light stays on, and the pliers have no lamp.
  bool always_on = false;
  double warm_up_ms = 50;

  bool operator==(const LightSpec&) const = default;
};

/// These are the time constants with which the pressure of pneumatic pliers builds and leaks.
struct AirSpec {
  double fill_ms = 1200;
  double leak_s = 20;

  bool operator==(const AirSpec&) const = default;
};

/// A polar arm turns about a pivot and extends. Its X carriage is a point on the turntable's rim, which moves clockwise
/// from home, and its Y carriage is the slide.
struct ArmSpec {
  Point pivot{-96, 144};
  /// At home the arm points this far clockwise from the X direction, and the grip point is this far from the pivot.
  double home_degrees = -58;
  double least_reach_mm = 100;
  double rim_mm = 165;

  bool operator==(const ArmSpec&) const = default;
};

/// Heights are measured from the baseplate's surface, between its studs. docs/building.md draws them.
struct Heights {
  /// A piece is carried at the height of the platform's top.
  double platform_mm = 19.2;
  /// This is a piece's own height, with its studs. On the baseplate it rests on studs of `studs_mm`.
  double piece_mm = 14.5;
  double studs_mm = 1.7;
  /// These are the heights of the lowest points of the jaws and the sensor.
  double shut_jaws_mm = 25.6;
  double open_jaws_mm = 38.4;
  double sensor_mm = 35.2;
  /// This is the underside of a polar arm's beam.
  double arm_mm = 40;
  /// Fixed walls on the platform's left and top sides stand this far above it. There are none if this is 0.
  double walls_mm = 0;

  bool operator==(const Heights&) const = default;
};

/// The simulated robot. Every figure is an estimate; none was measured on a real one.
struct PlantSpec {
  std::array<AxisSpec, 2> axes;
  /// A polar robot has `arm` in place of rails, and its `sensor_offset` holds while the arm points along X.
  bool polar = false;
  ArmSpec arm;
  LightSpec light;
  Heights heights;
  double stroke_ms = 400;
  bool pliers_reversed = false;
  /// Pneumatic pliers have no lamp, and `stroke_ms` is the time that their jaws take with pressure to spare.
  bool pneumatic = false;
  AirSpec air;
  /// One stalled motor takes this off the battery's voltage: 0.36 A through 1.5 ohms.
  double stall_sag_volts = 0.54;

  /// Where the grip point is when the simulation starts.
  Point start{16, 16};
  Point sensor_offset{32, 0};
  Point platform{48, 48};
  Point robot_reference{48, 112};
  Point visitor_reference{48, 176};
  Point empty_reference{48, 240};
  std::array<double, 3> columns_mm{112, 176, 240};
  std::array<double, 3> rows_mm{112, 176, 240};
  /// Tiles of the robot's colour lie under the sensor wherever the grip is over a cell, or one row above the board.
  bool guide_tiles = false;

  [[nodiscard]] Point centre(game::Cell cell) const {
    return {columns_mm.at(static_cast<std::size_t>(cell.column())), rows_mm.at(static_cast<std::size_t>(cell.row()))};
  }
  bool operator==(const PlantSpec&) const = default;
};

}  // namespace ttt::sim
