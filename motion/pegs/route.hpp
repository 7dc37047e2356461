#pragma once

#include <span>
#include <vector>

#include "motion/pegs/machine.hpp"

namespace ttt::motion::pegs {

/// Returns the time between two stations at top speed, with both axes at once or, for kClassic, one after the other.
[[nodiscard]] double travel_ms(const Machine& machine, Procedure procedure, Station from, Station to);

/// Returns the quickest order in which to visit up to twelve `stops` between `from` and `to`, as indices into `stops`.
/// Of equally short routes it takes one with few changes of direction.
[[nodiscard]] std::vector<std::size_t> shortest_route(const Machine& machine, Procedure procedure, Station from,
                                                      std::span<const Station> stops, Station to);

}  // namespace ttt::motion::pegs
