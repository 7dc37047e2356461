#pragma once

#include "controller/checkup/checkup.hpp"
#include "controller/turn.hpp"

namespace ttt::controller {

/// Uses a plotter as a turn would, with a config that fits it: the light sensor's contrast or the camera, and then the
/// pliers, which carry the platform's piece to a spot beside the board. It parks the head afterwards.
void try_out(Checkup& checkup, const Hardware& hardware, const Config& config);

}  // namespace ttt::controller
