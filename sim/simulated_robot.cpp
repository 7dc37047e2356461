#include "sim/simulated_robot.hpp"

#include "sim/camera/virtual_camera.hpp"
#include "sim/emulations.hpp"

namespace ttt::sim {

SimulatedRobot::SimulatedRobot(const PlantSpec& spec, std::string_view device, Seed seed, const StopFlag& stop)
    : world_(spec, seed), stop_(stop) {
  if (device == "sim") {
    direct_ = std::make_unique<DirectDevice>(world_, stop);
    return;
  }
  const Emulation& emulation = find_emulation(device);
  device_kind_ = &emulation.device;
  brick_ = emulation.make_brick(plant(), derive_seed(seed, 10));
  wire_ = std::make_unique<Wire>(emulation.wire, *brick_, world_, derive_seed(seed, 11));
  world_.join(*wire_);
  restart_host();
}

void SimulatedRobot::mend() {
  plant().mend();
  set_link_cut(false);
  if (wire_) wire_->set_noise(0);
  if (camera_ != nullptr) camera_->mend();
}

void SimulatedRobot::set_link_cut(bool cut) { direct_ ? direct_->set_cut(cut) : wire_->set_cut(cut); }
void SimulatedRobot::restart_device() { direct_ ? direct_->restart() : brick_->restart(); }
void SimulatedRobot::press_run() { direct_ ? direct_->press_run() : brick_->press_run(); }

void SimulatedRobot::restart_host() {
  if (wire_) driver_ = device_kind_->make_driver(*wire_, world_, stop_);
}

}  // namespace ttt::sim
