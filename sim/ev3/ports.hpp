#pragma once

#include <array>
#include <optional>

#include "sim/ev3/brick_spec.hpp"
#include "sim/ev3/motor_port.hpp"

namespace ttt::sim::ev3 {

/// A sensor port with a touch sensor, a light sensor or nothing on it.
class SensorPort {
 public:
  enum class Unit { kPercent, kRaw, kSi };

  explicit SensorPort(PortDevice device = PortDevice::kNone) : device_(device) {}

  /// Lets one millisecond pass. `sensed` is 0 or 1 for a touch sensor, and a share of full brightness otherwise.
  void tick(double sensed);
  /// Replaces what the last tick sensed.
  void sense(double sensed) { value_ = sensed; }
  /// A negative mode changes nothing. A light sensor has no value for `change_ms` after a change.
  void set_mode(int mode, int change_ms);
  void clear_counters() { rises_ = falls_ = 0; }

  [[nodiscard]] PortDevice device() const { return device_; }
  [[nodiscard]] int mode() const { return mode_; }
  [[nodiscard]] bool ready() const { return changing_ms_ == 0; }
  /// Returns NaN if there is no value.
  [[nodiscard]] double read(Unit unit) const;
  /// These count changes of the pin's voltage. A press is a rise on the EV3's touch sensor, and a fall on the NXT's.
  [[nodiscard]] int rises() const { return rises_; }
  [[nodiscard]] int falls() const { return falls_; }

 private:
  [[nodiscard]] bool is_touch() const { return device_ == PortDevice::kTouch || device_ == PortDevice::kNxtTouch; }
  [[nodiscard]] double read_light(Unit unit) const;

  PortDevice device_;
  int mode_ = 0;
  int changing_ms_ = 0;
  int until_sample_ms_ = 0;
  std::optional<bool> sampled_;
  double value_ = 0;
  int rises_ = 0;
  int falls_ = 0;
};

/// Everything that byte code can reach.
struct Peripherals {
  static constexpr std::size_t kPorts = 4;

  std::array<MotorPort, kPorts> motors;
  std::array<SensorPort, kPorts> sensors;
  /// The brick's own clock, which wraps round.
  std::uint32_t clock_ms = 0;
  int sound_left_ms = 0;
  bool centre_bumped = false;
};

}  // namespace ttt::sim::ev3
