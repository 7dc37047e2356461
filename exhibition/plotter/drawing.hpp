#pragma once

#include "base/json_object.hpp"
#include "game/board.hpp"
#include "sim/spec.hpp"

/// The plotter as the page draws it. Lengths are in millimetres from the home end stops.
namespace ttt::exhibition {

/// The moving parts at one moment.
struct Pose {
  sim::Point grip;
  /// From 0, shut, to 1, open.
  double jaws = 1;
  bool lamp = false;
  bool holding = false;
  /// The cells that the sensor has read in this turn.
  game::CellSet looked;
};

[[nodiscard]] JsonObject to_json(const Pose& pose);
[[nodiscard]] JsonObject to_json(sim::Point point);
/// Returns the rails, pegs and places. Every view of the page draws the plotter from this one schema.
[[nodiscard]] JsonObject geometry(const sim::PlantSpec& spec);
/// Returns geometry() with the other names that scripts know from the field `table` of `GET /api/turn`.
[[nodiscard]] JsonObject geometry_with_aliases(const sim::PlantSpec& spec);
/// Returns the cell, if any, that the sensor is over.
[[nodiscard]] game::CellSet under_sensor(const sim::PlantSpec& spec, sim::Point grip);

}  // namespace ttt::exhibition
