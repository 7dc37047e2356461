#pragma once

#include "base/random.hpp"
#include "vision/camera/score.hpp"

namespace ttt::evaluation {

/// Tries the reader on `count` frames of the virtual camera. Every twenty frames share a robot with random colours, a
/// random viewpoint and one calibration. Each frame has its own board and light, and its camera is slightly turned and
/// moved. With `find`, the reader is not given the corners.
[[nodiscard]] std::vector<vision::Trial> try_rendered_frames(int count, Seed seed, bool find);

}  // namespace ttt::evaluation
