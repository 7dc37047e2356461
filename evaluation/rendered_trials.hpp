#pragma once

#include "base/random.hpp"
#include "vision/camera/score.hpp"

namespace ttt::evaluation {

/// Tries the reader on `count` frames of the virtual camera. Every twenty share a rig, with random colours and a
/// random viewpoint, and its calibration. Each has its own board, light, turn and nudge. With `find`, the reader is
/// not given the corners.
[[nodiscard]] std::vector<vision::Trial> try_rendered_frames(int count, Seed seed, bool find);

}  // namespace ttt::evaluation
