#pragma once

#include "game/board.hpp"
#include "motion/machine.hpp"

namespace ttt::evaluation {

/// The least time in which any procedure could play a turn that places a piece on `cell`, from neutral to neutral:
/// homing, the shortest route at top speed with both axes at once, the pliers' strokes and the two checks. Starting,
/// braking and the link cost nothing here.
[[nodiscard]] double lower_bound_s(const motion::Machine& machine, bool camera, game::Cell cell);

}  // namespace ttt::evaluation
