#pragma once

#include "base/random.hpp"
#include "sim/spec.hpp"

namespace ttt::evaluation {

/// Returns a robot as somebody might have built it, from the ranges in docs/reliability.md. Its grip and its sensor
/// reach every place, and no two pieces and no two pegs overlap. Nothing is drawn to suit the controller.
[[nodiscard]] sim::PlantSpec draw_robot(Seed seed);

}  // namespace ttt::evaluation
