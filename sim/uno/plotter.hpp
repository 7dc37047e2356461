#pragma once

#include <memory>

#include "sim/brick.hpp"
#include "sim/plant.hpp"

namespace ttt::sim::uno {

/// Makes an Uno with the plotter's firmware logic, wired to the plant.
[[nodiscard]] std::unique_ptr<Brick> make_plotter(Plant& plant, Seed seed);

}  // namespace ttt::sim::uno
