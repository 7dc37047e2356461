#pragma once

#include "controller/checkup/checkup.hpp"
#include "controller/turn.hpp"

namespace ttt::controller {

/// Uses a plotter as a turn would, with a config that fits it: the light sensor or the camera, and then the
/// pliers, which carry the platform's piece to a spot beside the board. It parks the head afterwards.
/// It corrects `config` by what it measures, and each correction is a finding with the verdict `on_difference`.
void try_out(Checkup& checkup, const Hardware& hardware, Config& config, Verdict on_difference);

}  // namespace ttt::controller
