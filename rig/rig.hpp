#pragma once

#include <memory>

#include "base/stop.hpp"
#include "controller/turn.hpp"
#include "hal/link/transport.hpp"
#include "replay/recorder.hpp"
#include "rig/pliers_memory.hpp"
#include "sim/camera/virtual_camera.hpp"
#include "sim/simulated_robot.hpp"

namespace ttt::rig {

/// The robot that a config names, real or simulated, put together and kept for as many turns as are wanted.
class Rig {
 public:
  /// `seed` is the simulated plant's. A real device is not touched before the first turn.
  Rig(const controller::Config& config, Seed seed, const StopFlag& stop);
  /// Makes a simulated robot that is built as `spec` says, whatever the config believes.
  Rig(const controller::Config& config, const sim::PlantSpec& spec, Seed seed, const StopFlag& stop);
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;

  [[nodiscard]] const controller::Config& config() const { return config_; }
  [[nodiscard]] controller::Hardware hardware();
  /// Returns the simulated robot, or null if the robot is real.
  [[nodiscard]] sim::SimulatedRobot* simulated() { return simulated_.get(); }
  /// Returns null unless the robot is simulated, its sensor is the camera, and the config names no real one.
  [[nodiscard]] sim::VirtualCamera* virtual_camera() { return virtual_camera_.get(); }

  /// Plays one turn, recorded if the config says so. `photograph` is the source of `request.photographed`.
  controller::TurnResult play(const controller::TurnRequest& request, const replay::Photograph* photograph = nullptr);
  /// Plays one turn through `stand_ins`, which wrap hardware() in order to watch it.
  controller::TurnResult play(const controller::Hardware& stand_ins, const controller::TurnRequest& request,
                              const replay::Photograph* photograph = nullptr);
  /// Plays one turn with the rig's own config, and with no referee or observer.
  controller::TurnResult press_run(game::Strategy& strategy, Seed seed);

  /// Replaces the camera's calibration from the next turn on.
  void recalibrate(vision::Calibration calibration) { calibration_ = std::move(calibration); }

 private:
  void fit_camera(Seed seed);

  controller::Config config_;
  std::unique_ptr<sim::SimulatedRobot> simulated_;
  hal::RealClock real_clock_;
  std::unique_ptr<hal::Transport> port_;
  std::unique_ptr<hal::Device> driver_;
  PliersMemory device_{[this]() -> hal::Device& { return simulated_ ? simulated_->device() : *driver_; }};
  std::unique_ptr<sim::VirtualCamera> virtual_camera_;
  std::unique_ptr<hal::Camera> webcam_;
  std::optional<vision::Calibration> calibration_;
};

}  // namespace ttt::rig
