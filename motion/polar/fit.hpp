#pragma once

#include <span>

#include "motion/polar/machine.hpp"

namespace ttt::motion::polar {

/// Which of an arm's figures a fit may change. The platform never moves, since all else is measured from it.
struct Unknowns {
  bool arm = false;
  bool places = false;
};

/// Changes `arm` so that it explains the measurements best, by least squares. It must be roughly right already. What
/// no measurement bears on stays as it is.
void fit(Machine& arm, std::span<const Measurement> measurements, Unknowns unknowns);

struct Misfit {
  Place place;
  double mm = 0;
};

/// Returns the measurement that `arm` explains worst, and by how much it misses it.
[[nodiscard]] Misfit worst_misfit(const Machine& arm, std::span<const Measurement> measurements);

}  // namespace ttt::motion::polar
