#pragma once

#include "base/checkup.hpp"
#include "base/random.hpp"
#include "base/stop.hpp"
#include "boards/cube/settings.hpp"

namespace ttt::boards::cube {

/// Checks the pictures, the ports and the game, and that all eight modules answer through six twists.
void examine_cube(const CubeSettings& settings, Seed seed, Checkup& checkup, const StopFlag& stop);

}  // namespace ttt::boards::cube
