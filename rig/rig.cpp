#include "rig/rig.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "hal/device_kinds.hpp"
#include "hal/link/port.hpp"
#include "rig/device_choice.hpp"
#include "rig/error_codes.hpp"
#include "rig/log_location.hpp"
#include "rig/plant_spec.hpp"
#include "rig/virtual_calibration.hpp"
#include "vision/camera/webcam.hpp"

namespace ttt::rig {

Rig::Rig(const controller::Config& config, Seed seed, const StopFlag& stop)
    : Rig(config, plant_spec(config), seed, stop) {}

Rig::Rig(const controller::Config& config, const sim::PlantSpec& spec, Seed seed, const StopFlag& stop)
    : config_(config) {
  require_named_log_recordable(config);
  require_suitable_device(config);
  if (config.simulated()) {
    const std::string emulated = lower(config.simulator.emulate);
    simulated_ = std::make_unique<sim::SimulatedRobot>(spec, emulated == "none" ? "sim" : emulated, seed, stop);
    fit_camera(seed);
    return;
  }
  if (config.port.empty()) {
    throw bad_input(codes::kNoPort, fmt::format("The device {} needs a port.", config.device),
                    "Give --port PATH, or set port in the config; `ttt doctor` lists the ports.");
  }
  const hal::DeviceKind& device = hal::find_device_kind(config.device);
  port_ = hal::make_port(config.port, device);
  driver_ = device.make_driver(*port_, real_clock_, stop);
  fit_camera(seed);
}

void Rig::fit_camera(Seed seed) {
  if (config_.sensor != "camera") return;
  if (simulated_) simulated_->remove_light_sensor();
  const controller::CameraConfig& camera = config_.camera;
  if (!camera.calibration.empty()) calibration_ = vision::Calibration::load(camera.calibration);
  if (simulated_ && camera.source.empty()) {
    virtual_camera_ = std::make_unique<sim::VirtualCamera>(simulated_->world(), seed);
    simulated_->attach(*virtual_camera_);
    if (!calibration_) calibration_ = calibrate_virtual_camera(simulated_->plant().spec());
    return;
  }
  if (!calibration_) {
    throw bad_input(
        codes::kNoCalibration, "A real camera needs a calibration.",
        "Take a picture with `ttt snap`, run `ttt calibrate` on it, and set camera.calibration in the config.");
  }
  webcam_ = vision::make_webcam(camera.source.empty() ? "0" : camera.source);
}

controller::Hardware Rig::hardware() {
  hal::Camera* const camera = virtual_camera_ ? virtual_camera_.get() : webcam_.get();
  const vision::Calibration* const calibration = calibration_ ? &*calibration_ : nullptr;
  if (simulated_) return {device_, simulated_->world(), camera, calibration};
  return {device_, real_clock_, camera, calibration};
}

controller::TurnResult Rig::play(const controller::TurnRequest& request, const replay::Photograph* photograph) {
  return play(hardware(), request, photograph);
}

controller::TurnResult Rig::play(const controller::Hardware& stand_ins, const controller::TurnRequest& request,
                                 const replay::Photograph* photograph) {
  if (!config_.recorded()) return controller::play_turn(stand_ins, request);
  return replay::play_recorded(stand_ins, request, next_log_location(config_.recording), photograph);
}

controller::TurnResult Rig::press_run(game::Strategy& strategy, Seed seed) {
  return play({.config = config_, .strategy = strategy, .seed = seed});
}

}  // namespace ttt::rig
