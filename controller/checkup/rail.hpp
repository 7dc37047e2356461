#pragma once

#include "hal/clock.hpp"
#include "hal/device.hpp"
#include "motion/machine.hpp"

namespace ttt::controller {

/// What one axis shows when it is run from end stop to end stop. Its direction does not matter.
struct Rail {
  int pegs = 0;
  /// From one peg to the next, at speed.
  double peg_time_ms = 0;
  /// The longer of the times from an end stop to the nearest peg.
  int run_up_ms = 0;
};

/// Moves only `axis`, and trusts neither the machine's peg count nor its speed. Throws a fault that names what is wrong
/// with the axis's motor, switch or pegs.
[[nodiscard]] Rail measure_rail(hal::Device& device, hal::Clock& clock, const motion::Machine& machine,
                                hal::Motor axis);

}  // namespace ttt::controller
