#pragma once

#include "base/json_object.hpp"
#include "game/board.hpp"
#include "motion/mechanism_config.hpp"

/// The plotter as the page draws it. Lengths are in millimetres from the home end stops.
namespace ttt::exhibition {

/// The moving parts at one moment.
struct Pose {
  motion::Point grip;
  /// The jaws are shut at 0, and open at 1.
  double jaws = 1;
  bool lamp = false;
  bool holding = false;
  /// The cells that the sensor has read in this turn.
  game::CellSet looked;
};

[[nodiscard]] JsonObject to_json(const Pose& pose);
[[nodiscard]] JsonObject to_json(motion::Point point);
/// Returns the rails and places. Every view of the page draws the plotter from this one schema.
[[nodiscard]] JsonObject geometry(const motion::MechanismConfig& mechanism, bool has_light_sensor);
/// Returns geometry() with the other names that scripts know from the field `table` of `GET /api/turn`.
[[nodiscard]] JsonObject geometry_with_aliases(const motion::MechanismConfig& mechanism);
/// Returns whether a point would be on a piece that lies at `place`.
[[nodiscard]] bool is_over(motion::Point point, motion::Point place);
/// Returns the cell, if any, that the sensor is over.
[[nodiscard]] game::CellSet under_sensor(const motion::Geometry& places, motion::Point spot);

}  // namespace ttt::exhibition
