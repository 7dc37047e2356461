#pragma once

#include <array>
#include <cmath>

#include "game/board.hpp"

namespace ttt::sim {

/// A position in millimetres from the two home end stops, with x to the right and y down.
struct Point {
  double x = 0;
  double y = 0;
};

[[nodiscard]] inline double distance_mm(Point from, Point to) { return std::hypot(to.x - from.x, to.y - from.y); }

constexpr double kPieceMm = 32;
/// A piece whose centre is this near a cell's centre lies in that cell.
constexpr double kInCellMm = 16;
constexpr Point kPlatformMm{48, 32};

struct AxisSpec {
  int pegs = 9;
  double first_peg_mm = 16;
  double peg_pitch_mm = 32;
  double peg_width_mm = 8;
  /// Each peg is off its place by up to this much.
  double peg_error_mm = 0;
  /// The speed at full power, with a fresh battery.
  double top_speed_mm_per_s = 150;
  /// These are the time constants of the speed while the motor is driven, braked and floating.
  double driven_ms = 60;
  double braked_ms = 40;
  double floating_ms = 300;
  int bounce_ms = 5;
  /// The motor's plug is the other way round.
  bool reversed = false;

  /// Returns the distance from one end stop to the other.
  [[nodiscard]] double length_mm() const { return 2 * first_peg_mm + (pegs - 1) * peg_pitch_mm; }
};

struct LightSpec {
  /// Raw readings with the lamp on, in a room of `kUsualRoom`. Lower is brighter.
  double robot = 690;
  double empty = 760;
  double visitor = 800;
  double noise = 5;
  /// How much the room's light alone takes off the reading of the bare baseplate.
  static constexpr double kUsualRoom = 40;
  double room = kUsualRoom;
  double spot_mm = 10;
  int period_ms = 3;
  double warm_up_ms = 50;
};

/// The simulated robot. Every figure is an estimate; none was measured on a real one.
struct PlantSpec {
  std::array<AxisSpec, 2> axes;
  LightSpec light;
  double stroke_ms = 400;
  bool pliers_reversed = false;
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

  [[nodiscard]] Point centre(game::Cell cell) const {
    return {columns_mm.at(static_cast<std::size_t>(cell.column())), rows_mm.at(static_cast<std::size_t>(cell.row()))};
  }
};

}  // namespace ttt::sim
