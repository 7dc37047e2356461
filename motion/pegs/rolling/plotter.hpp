#pragma once

#include "motion/pegs/machine.hpp"

namespace ttt::motion::pegs {

/// Makes the mechanism that rolls from peg to peg without stopping, and reads the light in passing.
[[nodiscard]] std::unique_ptr<Mechanism> make_rolling_plotter(hal::Device& device, hal::Clock& clock,
                                                              const Machine& machine, Procedure procedure);

}  // namespace ttt::motion::pegs
