#pragma once

#include "base/json_value.hpp"
#include "rig/rig.hpp"
#include "vision/setup/findings.hpp"

namespace ttt::exhibition {

/// A new calibration with which a turn would work. It is not yet saved or in use.
struct CalibrationTrial {
  vision::Setup setup;
  hal::Image picture;
  std::vector<vision::Finding> findings;
  /// The config holds corners of its own, which will be wrong at the next start unless they are changed too.
  bool corners_in_config = false;

  [[nodiscard]] JsonObject json() const;
};

/// Empties the camera's queue, and returns the next frame.
[[nodiscard]] hal::Image fresh_frame(hal::Camera& camera, const controller::CameraConfig& config);

/// Learns from a fresh picture, and then looks at the table as a turn does. Nothing moves. The fields `board`,
/// `corners` and `lay_out` are as docs/api.md says. Throws whatever stands in the way.
[[nodiscard]] CalibrationTrial try_calibration(rig::Rig& rig, hal::Camera& camera, const controller::Config& config,
                                               const JsonValue& fields);

}  // namespace ttt::exhibition
