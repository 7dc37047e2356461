#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "base/json_value.hpp"
#include "rig/rig.hpp"

namespace ttt::exhibition {

/// What the operator does with the camera. A Rig refuses a real camera that has no calibration, but here the first one
/// is made from the page, so until then this class holds the camera.
class CameraSetup {
 public:
  /// `usual_file` is where a real camera's calibration goes if the config names no place.
  CameraSetup(controller::Config config, const std::string& usual_file);

  /// Returns the config with which turns are played and the Rig is built.
  [[nodiscard]] const controller::Config& config() const { return config_; }
  [[nodiscard]] controller::Config rig_config() const;
  /// Returns the rig's hardware with the camera and its calibration added. Throws the refusal `no_calibration`.
  [[nodiscard]] controller::Hardware hardware(rig::Rig& rig) const;

  /// These two throw the refusal `no_camera` if the robot has none.
  void snap(rig::Rig& rig);
  /// Learns the pieces from a fresh picture, given the fields `board` and `corners`. The previous calibration is kept
  /// beside the new one, with `.old` added to its name.
  void calibrate(rig::Rig& rig, const JsonValue& fields);

  /// Returns the picture that snap() took last, as JPEG. Any thread may call it.
  [[nodiscard]] std::string picture() const;

 private:
  [[nodiscard]] hal::Image fresh_frame(rig::Rig& rig);

  controller::Config config_;
  std::unique_ptr<hal::Camera> uncalibrated_;
  mutable std::mutex mutex_;
  std::string picture_;
};

}  // namespace ttt::exhibition
