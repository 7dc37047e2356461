#pragma once

#include "hal/clock.hpp"
#include "hal/device.hpp"
#include "motion/pegs/machine.hpp"

namespace ttt::motion::pegs {

/// What one axis shows when it is run from end stop to end stop. Its direction does not matter.
struct Rail {
  int pegs = 0;
  /// The time from one peg to the next at full speed.
  double peg_time_ms = 0;
  /// The longer of the times from an end stop to the nearest peg.
  int run_up_ms = 0;
};

/// Moves only `axis`, and trusts neither the machine's peg count nor its speed. Throws a fault that names what is wrong
/// with the axis's motor, switch or pegs.
[[nodiscard]] Rail measure_rail(hal::Device& device, hal::Clock& clock, const Machine& machine, hal::Motor axis);

}  // namespace ttt::motion::pegs
