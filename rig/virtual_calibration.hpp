#pragma once

#include "sim/camera/render.hpp"
#include "vision/camera/calibration.hpp"

namespace ttt::rig {

/// The true corners of the board in the virtual camera's picture.
[[nodiscard]] vision::Corners true_corners(const sim::Renderer& renderer, const sim::Viewing& viewing);

/// What `ttt calibrate` makes of one picture of the simulated robot with a few pieces on its board.
[[nodiscard]] vision::Calibration calibrate_virtual_camera(const sim::PlantSpec& spec,
                                                           const sim::Viewing& viewing = {});

}  // namespace ttt::rig
