#pragma once

#include <functional>

#include "hal/device.hpp"

namespace ttt::rig {

/// Passes every call on to a device, and tells the next turn whether the last one left the pliers open.
class PliersMemory final : public hal::Device {
 public:
  /// The device is asked for at each call, since a simulated host gets a new driver when it restarts.
  explicit PliersMemory(std::function<hal::Device&()> device) : device_(std::move(device)) {}

  hal::DeviceStatus connect() override;
  [[nodiscard]] hal::LegReport drive(const hal::Leg& leg) override;
  [[nodiscard]] hal::MoveReport move(const hal::Move& move) override;
  [[nodiscard]] hal::RotationReport rotate(const hal::Rotation& rotation) override;
  /// Every turn that fails calls this, and its last stroke may have been too weak.
  void stop() override;
  void play(hal::Sound sound) override { device_().play(sound); }
  [[nodiscard]] bool run_pressed() override { return device_().run_pressed(); }

 private:
  std::function<hal::Device&()> device_;
  bool left_open_ = false;
};

}  // namespace ttt::rig
