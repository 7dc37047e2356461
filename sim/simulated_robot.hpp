#pragma once

#include <memory>
#include <string_view>

#include "base/stop.hpp"
#include "hal/device_kind.hpp"
#include "sim/direct_device.hpp"
#include "sim/wire.hpp"
#include "sim/world.hpp"

namespace ttt::sim {

class VirtualCamera;

/// A whole simulated robot on the virtual clock: the plant, and a device to reach it through.
class SimulatedRobot {
 public:
  /// `device` is "sim" for the built-in one, or the name of an Emulation, which is reached through its real driver.
  SimulatedRobot(const PlantSpec& spec, std::string_view device, Seed seed, const StopFlag& stop);

  [[nodiscard]] World& world() { return world_; }
  [[nodiscard]] Plant& plant() { return world_.plant(); }
  [[nodiscard]] hal::Device& device() { return direct_ ? *direct_ : *driver_; }
  /// Both are null for the built-in device, which has no protocol.
  [[nodiscard]] Wire* wire() { return wire_.get(); }
  [[nodiscard]] Brick* brick() { return brick_.get(); }

  /// Returns the kind of the emulated device, or null for the built-in one.
  [[nodiscard]] const hal::DeviceKind* device_kind() const { return device_kind_; }

  /// Lets faults reach a camera that hangs over the table. Until then, camera() is null.
  void attach(VirtualCamera& camera) { camera_ = &camera; }
  [[nodiscard]] VirtualCamera* camera() { return camera_; }

  /// A robot that reads the board with a camera, virtual or real, has no light sensor for faults to strike.
  void remove_light_sensor() { has_light_sensor_ = false; }
  [[nodiscard]] bool has_light_sensor() const { return has_light_sensor_; }

  /// Undoes every fault of the plant, the link and the camera.
  void mend();
  void set_link_cut(bool cut);
  void restart_device();
  void press_run();
  /// The host's program is started anew: the driver forgets all it knew. Earlier references to device() dangle.
  void restart_host();

 private:
  World world_;
  const StopFlag& stop_;
  const hal::DeviceKind* device_kind_ = nullptr;
  std::unique_ptr<DirectDevice> direct_;
  std::unique_ptr<Brick> brick_;
  std::unique_ptr<Wire> wire_;
  std::unique_ptr<hal::Device> driver_;
  VirtualCamera* camera_ = nullptr;
  bool has_light_sensor_ = true;
};

}  // namespace ttt::sim
