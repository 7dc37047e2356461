#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "hal/camera.hpp"

namespace ttt::vision {

/// A pipe, a command or a pipeline may take this long over a frame. A Raspberry Pi camera needs seconds for its first.
constexpr std::chrono::seconds kStreamPatience{8};

/// A real camera. `source` is whatever CameraSource::parse() reads. It may run a command, so it must come from the
/// config or the command line. The camera is opened at the first frame, and again after any failure. Its frames throw
/// the fault `camera_lost`.
[[nodiscard]] std::unique_ptr<hal::Camera> make_webcam(const std::string& source,
                                                       std::chrono::milliseconds patience = kStreamPatience);

/// Opens the camera, lets it find its exposure, and returns one picture. A source with few frames gives its last.
[[nodiscard]] hal::Image take_picture(const std::string& source);

}  // namespace ttt::vision
