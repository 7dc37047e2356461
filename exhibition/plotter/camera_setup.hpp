#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "exhibition/exhibit.hpp"
#include "rig/rig.hpp"
#include "vision/setup/setup.hpp"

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
  /// Returns the refusal `no_calibration` while the camera has none.
  [[nodiscard]] std::optional<Error> missing_calibration(rig::Rig& rig) const;
  /// Returns the rig's hardware with the camera and its calibration added. Throws the refusal `no_calibration`.
  [[nodiscard]] controller::Hardware hardware(rig::Rig& rig) const;

  /// Carries out `snap`, `calibration/try`, `calibration/keep`, or `calibrate`, which is the last two in one. Returns
  /// false for any other instruction. Throws the refusal `no_camera` if the robot has none.
  [[nodiscard]] bool carry_out(const Instruction& instruction, rig::Rig& rig);

  /// These two return the picture of the last `snap` as JPEG, and what the last trial that passed found as JSON. Any
  /// thread may call them.
  [[nodiscard]] std::string picture() const;
  [[nodiscard]] std::string trial_report() const;

 private:
  [[nodiscard]] hal::Camera& camera(rig::Rig& rig);
  void snap(rig::Rig& rig);
  void try_out(rig::Rig& rig, const JsonValue& fields);
  /// Puts the last trial to use. The previous file is kept beside the new one, with `.old` added to its name.
  void keep(rig::Rig& rig);

  controller::Config config_;
  std::unique_ptr<hal::Camera> uncalibrated_;
  /// The last trial that passed, until it is kept. Trials are numbered, so that nobody keeps one that they did not see.
  std::optional<vision::Setup> trial_;
  int trial_number_ = 0;
  mutable std::mutex mutex_;
  std::string picture_;
  std::string trial_report_;
};

}  // namespace ttt::exhibition
