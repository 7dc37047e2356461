#pragma once

#include <memory>
#include <string>

#include "hal/camera.hpp"

namespace ttt::vision {

/// A real camera. `source` is its index, such as "0", its device, or a video file. It is opened at the first frame,
/// and again after any failure. Its frames throw the fault `camera_lost`.
[[nodiscard]] std::unique_ptr<hal::Camera> make_webcam(const std::string& source);

}  // namespace ttt::vision
