#pragma once

#include "base/error.hpp"
#include "hal/device.hpp"
#include "hal/ev3/frames.hpp"

namespace ttt::hal::ev3 {

/// What a brick says of its firmware, its battery and its ports.
class BrickStatus {
 public:
  /// Returns the command that asks for the status. It also stops the motors, forgets presses of the Run button and
  /// puts the light sensor into `light_mode`, without waiting for it.
  [[nodiscard]] static Command command(int light_mode = kAmbientMode);

  /// `reply` must be an accepted reply to command().
  explicit BrickStatus(Reply reply) : reply_(std::move(reply)) {}

  [[nodiscard]] DeviceStatus status(bool usb) const;
  /// Throws `battery_flat`, `motor_unplugged`, `sensor_unplugged` or `wrong_sensor`.
  void require_fit_to_move() const;
  /// Returns whether anything is on the ports of the axes' touch sensors. A robot that counts degrees leaves both
  /// empty.
  [[nodiscard]] bool has_switches() const;
  void require_switches() const;
  /// Throws `sensor_unplugged` or `wrong_sensor`. This is a separate check, because a robot with a camera needs none.
  void require_light_sensor() const;

 private:
  void require_sensor(int port, std::string_view name, std::initializer_list<PortDevice> kinds) const;

  Reply reply_;
};

[[nodiscard]] Error light_sensor_unplugged();

}  // namespace ttt::hal::ev3
