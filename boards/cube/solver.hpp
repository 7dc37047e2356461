#pragma once

#include <cstddef>
#include <vector>

#include "base/random.hpp"
#include "boards/cube/geometry.hpp"

/// These functions share one table of every state's distance from the start, which the first call works out.
namespace ttt::boards::cube {

/// Returns a shortest list of twists that leads back to the start.
[[nodiscard]] std::vector<Twist> way_back(Arrangement arrangement);

/// Returns `length` twists from the start that no fewer can undo, or fewer if no twist leads further away.
[[nodiscard]] std::vector<Twist> scramble(int length, Random& random);

/// Returns how many states were found at each distance from the start.
[[nodiscard]] std::vector<std::size_t> states_by_distance();

}  // namespace ttt::boards::cube
