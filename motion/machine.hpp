#pragma once

#include <array>

#include "game/board.hpp"
#include "hal/core/leg.hpp"

namespace ttt::motion {

/// A place on the table, as the pegs at which the grip point is over it. The peg nearest home is 0.
struct Station {
  int x = 0;
  int y = 0;

  [[nodiscard]] int along(hal::Motor axis) const { return axis == hal::kX ? x : y; }
  bool operator==(const Station&) const = default;
};

struct AxisConfig {
  int pegs = 9;
  double first_peg_mm = 16;
  double peg_pitch_mm = 32;
  double peg_width_mm = 8;
  /// At `power_percent`, with a fresh battery.
  double speed_mm_per_s = 150;
  int power_percent = 100;
  bool reversed = false;

  /// From one peg to the next at speed.
  [[nodiscard]] double peg_time_ms() const { return 1000 * peg_pitch_mm / speed_mm_per_s; }
  /// From the home end stop.
  [[nodiscard]] double peg_mm(int peg) const { return first_peg_mm + peg * peg_pitch_mm; }
};

struct Layout {
  Station neutral{0, 0};
  Station platform{1, 1};
  Station robot_reference{1, 3};
  Station visitor_reference{1, 5};
  Station empty_reference{1, 7};
  /// Looks like the empty reference, and is read at the end of a scan to see whether the sensor has drifted.
  Station bare_patch{2, 2};
  std::array<int, 3> columns{3, 5, 7};
  std::array<int, 3> rows{3, 5, 7};
  /// From the grip point to the light sensor.
  Station sensor_offset{1, 0};

  [[nodiscard]] Station cell(game::Cell cell) const {
    return {columns.at(static_cast<std::size_t>(cell.column())), rows.at(static_cast<std::size_t>(cell.row()))};
  }
  /// Where the grip point is when the sensor is over `place`.
  [[nodiscard]] Station viewpoint(Station place) const {
    return {place.x - sensor_offset.x, place.y - sensor_offset.y};
  }
};

/// How the plotter is built.
struct Machine {
  std::array<AxisConfig, hal::kAxisCount> axes;
  Layout layout;
  int peg_timeout_ms = 600;
  int settle_ms = 150;
  int debounce_ms = 6;
  int spin_up_ms = 60;
  int stroke_ms = 400;
  int pliers_power_percent = 100;
  bool pliers_reversed = false;
  int lamp_ms = 50;
  int samples = 12;

  /// The part of this that a device needs.
  [[nodiscard]] hal::Tuning tuning() const;
};

enum class Procedure {
  kQuick,    ///< Both axes at once, reading on the move, in few legs.
  kClassic,  ///< One axis at a time, stopping for each reading.
};

}  // namespace ttt::motion
