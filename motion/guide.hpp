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

/// The grip is at these points while the sensor is over a corner tile, and over the gap that comes before it.
struct GuideCorner {
  Point tile;
  Point gap;
};

/// Returns the corner that is furthest from a grip at `from`. Any shift that would take that grip over the board takes
/// the sensor from this corner to where no tile lies.
[[nodiscard]] GuideCorner far_corner(const std::array<Point, game::kCells.size()>& cells, Point from);

}  // namespace ttt::motion
