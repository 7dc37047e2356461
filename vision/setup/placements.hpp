#pragma once

#include <optional>
#include <vector>

#include "hal/camera.hpp"
#include "vision/camera/orientation.hpp"

namespace ttt::vision {

/// One way in which a known board may lie in a picture.
struct Placement {
  Corners corners;
  Orientation orientation;
  /// Whether the lines and the pieces leave no doubt. If they do, the reference pieces must bear it out.
  bool clear = false;
};

/// Finds a known board without a calibration, by its lines or by its pieces, unless `corners` are given. The likeliest
/// placement comes first, and at most one is clear. There is none if nothing looks like the board.
[[nodiscard]] std::vector<Placement> find_placements(const hal::Image& image, const game::Board& board,
                                                     const std::optional<Corners>& corners);

}  // namespace ttt::vision
