#pragma once

#include <array>
#include <cmath>
#include <optional>

#include "hal/rcx/protocol.hpp"
#include "sim/plant.hpp"
#include "sim/rcx/brick_spec.hpp"

namespace ttt::sim::rcx {

/// Wires the brick's three outputs, three inputs and speaker to the plant: X to A and 1, Y to B and 2, the pliers to C
/// and the light sensor to 3.
class Ports {
 public:
  Ports(Plant& plant, const BrickSpec& spec) : plant_(plant), spec_(spec) {}

  /// Runs for one millisecond. Without `powered`, the motors and the light sensor get no current.
  void tick(bool powered);

  /// These take a command's argument: a mask of motors plus a state or a direction.
  void set_motors(std::uint8_t argument);
  void set_direction(std::uint8_t argument);
  void set_power(std::uint8_t mask, int power);
  void brake() { set_motors(hal::rcx::kAllMotors | hal::rcx::kBrake); }
  /// Leaves the motors braked, forward and at full power, as after switching on.
  void reset_motors();

  /// An input that does not exist is ignored.
  void set_sensor_type(std::size_t input, std::uint8_t type);
  void set_sensor_mode(std::size_t input, std::uint8_t mode);
  void clear_sensor(std::size_t input);

  /// Returns nothing unless `source` is one of a motor or a sensor that exists.
  [[nodiscard]] std::optional<int> read(std::uint8_t source, std::size_t index);
  [[nodiscard]] int battery_mv() const { return static_cast<int>(std::lround(battery_volts() * 1000)); }
  [[nodiscard]] double battery_volts() const { return plant_.battery_volts(); }
  void beep(hal::Note note) { plant_.beep(note); }

 private:
  struct Output {
    int power = 7;
    bool forward = true;
    std::uint8_t state = hal::rcx::kBrake;
  };
  struct Input {
    std::uint8_t type = 0;
    std::uint8_t mode = 0;
    int raw = 1023;
    bool boolean = false;
    bool counted_level = false;
    int hold_off = 0;  // The next edge may count after this many samples.
    int edges = 0;

    void sample(int reading);
    [[nodiscard]] int value() const;
  };

  void drive_motors();
  /// Gives the third input the light that it last sampled.
  void take_light();
  template <typename Change>
  void change_motors(std::uint8_t mask, Change change);

  Plant& plant_;
  BrickSpec spec_;
  std::array<Output, 3> motors_;
  std::array<Input, 3> inputs_;
  int sample_age_ms_ = 0;
  bool powered_ = false;
  bool motors_changed_ = true;
  /// Most samples of the light are never read, so the latest waits here unless the input counts edges.
  std::optional<LightSensor::Sample> unread_light_;
};

}  // namespace ttt::sim::rcx
