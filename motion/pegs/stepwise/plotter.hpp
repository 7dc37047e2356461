#pragma once

#include "motion/pegs/machine.hpp"

namespace ttt::motion::pegs {

/// Makes the mechanism that stops at every place, whether or not a peg is there.
[[nodiscard]] std::unique_ptr<Mechanism> make_stepwise_plotter(hal::Device& device, hal::Clock& clock,
                                                               const Machine& machine, Procedure procedure);

}  // namespace ttt::motion::pegs
