#pragma once

#include <vector>

#include "motion/head/machine.hpp"

/// These functions find room on a plotter's table.
namespace ttt::motion::head {

/// Returns how far apart two square things lie, which is the longer of the distances along the two axes.
[[nodiscard]] double apart_mm(Point one, Point other);

[[nodiscard]] std::array<Point, game::kCells.size()> cell_points(const Machine& machine);
/// Returns the middles of the guide tiles, or nothing for a machine that feels a slip.
[[nodiscard]] std::vector<Point> guide_tiles(const Machine& machine);

/// Returns a few points within reach of both the grip and the sensor, where a piece is in nobody's way.
[[nodiscard]] std::vector<Point> spare_points(const Machine& machine);

/// Returns the machine's bare patch if the sensor can see bare baseplate there, or else the best place for one. The
/// empty reference is the last resort.
[[nodiscard]] Point find_bare_patch(const Machine& machine);

}  // namespace ttt::motion::head
