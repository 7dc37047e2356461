#pragma once

#include <array>
#include <span>
#include <vector>

#include "motion/head/machine.hpp"

namespace ttt::motion::head {

/// Returns the time between two points on X and Y rails, with both at once or, for kClassic, one after the other.
[[nodiscard]] double rails_travel_ms(std::array<double, 2> speeds_mm_per_s, Procedure procedure, Point from, Point to);

/// Returns the path of two carriages that set off together, and each arrive at their own time.
[[nodiscard]] std::vector<Waypoint> rails_path(Point from, Point to, std::array<double, 2> arrival_ms);

/// Returns the quickest order in which to visit up to twelve `stops` between `from` and `to`, as indices into `stops`.
[[nodiscard]] std::vector<std::size_t> shortest_route(const Machine& machine, Procedure procedure, Point from,
                                                      std::span<const Point> stops, Point to);

}  // namespace ttt::motion::head
