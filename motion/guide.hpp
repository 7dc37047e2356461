#pragma once

#include <array>
#include <vector>

#include "motion/geometry.hpp"

/// A guide tile is a square of the robot's colour, which lies under the light sensor while the grip is over a cell, or
/// one row above the board. They lead a head that feels no slip to its cell: see docs/mechanisms.md.
namespace ttt::motion {

struct GuideStop {
  Point grip;
  /// The sensor should see a tile here, or else bare baseplate.
  bool on_tile = false;
};

/// Returns the stops on the way to a cell, of which the last is the cell itself. They run along the row above the board
/// and then down the cell's column. Tiles and bare baseplate take turns, so a head that falls behind meets the wrong
/// one before it can be a whole cell off.
[[nodiscard]] std::vector<GuideStop> guide_to(const std::array<Point, game::kCells.size()>& cells, game::Cell cell);

/// Returns each stop of all those ways once.
[[nodiscard]] std::vector<GuideStop> whole_guide(const std::array<Point, game::kCells.size()>& cells);

}  // namespace ttt::motion
