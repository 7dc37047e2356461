#pragma once

#include "motion/head/machine.hpp"

namespace ttt::motion::head {

/// Measures the backlash of a rail with the light sensor, and records the check. `backlash_mm` is that rail's figure in
/// `machine`. Places that were `taught` just now, each on the way out, are shifted to suit the new figure.
void fit_backlash(const Inspection& inspection, Machine& machine, hal::Motor motor, double& backlash_mm, bool taught);

}  // namespace ttt::motion::head
