#pragma once

#include "base/stop.hpp"
#include "hal/device.hpp"
#include "hal/spike/link.hpp"

namespace ttt::hal::spike {

/// Drives a SPIKE Prime hub with LEGO's firmware, through the MicroPython prompt on its USB port.
class Driver : public Device {
 public:
  Driver(Transport& transport, Clock& clock, const StopFlag& stop)
      : link_(transport, clock), clock_(clock), stop_(stop) {}

  DeviceStatus connect() override;
  /// The hub has no touch sensors, so this throws `unsuited_device`, as does a move in which an axis has power.
  [[nodiscard]] LegReport drive(const Leg& leg) override;
  [[nodiscard]] MoveReport move(const Move& move) override;
  [[nodiscard]] RotationReport rotate(const Rotation& rotation) override;
  void stop() override;
  void play(Sound sound) override;
  [[nodiscard]] bool run_pressed() override;

 private:
  /// Throws if a motor, or the colour sensor when it is `needed`, is not on its port.
  void check_ports(bool sensor_needed);

  Link link_;
  Clock& clock_;
  const StopFlag& stop_;
};

}  // namespace ttt::hal::spike
