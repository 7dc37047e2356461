#pragma once

#include "sim/camera/render.hpp"
#include "vision/camera/calibration.hpp"

namespace ttt::rig {

/// Returns the true corners of the board in the virtual camera's picture.
[[nodiscard]] vision::Corners true_corners(const sim::Renderer& renderer, const sim::Viewing& viewing);

/// Returns the calibration that `ttt calibrate` would make from one picture of the simulated robot with a few pieces on
/// its board.
[[nodiscard]] vision::Calibration calibrate_virtual_camera(const sim::PlantSpec& spec,
                                                           const sim::Viewing& viewing = {});

}  // namespace ttt::rig
