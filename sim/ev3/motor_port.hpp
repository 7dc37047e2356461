#pragma once

#include "hal/ev3/bytecode.hpp"
#include "sim/carriage.hpp"
#include "sim/ev3/encoder.hpp"

namespace ttt::sim::ev3 {

using hal::ev3::PortDevice;

/// A motor port with the firmware's motor control (d_pwm.c in LEGO's sources). It carries on with its last instruction
/// after the command that gave it has ended.
class MotorPort {
 public:
  /// A move that ends by itself. Its ramp-up, run and ramp-down are in milliseconds, or in degrees.
  struct Move {
    int percent = 0;
    /// If this is set, `percent` is a speed that the encoder regulates. Otherwise it is a power.
    bool regulated = false;
    bool in_degrees = false;
    double up = 0;
    double run = 0;
    double down = 0;
    bool brake = false;
  };

  /// Byte code sees these figures, which the firmware renews every 2 ms.
  struct Readout {
    /// The encoder has counted this many since it was last cleared.
    int degrees = 0;
    /// Moves by degrees start from this count and take their length off it, so each makes up for the last one's
    /// overshoot. A stop, or any other way of running the motor, clears it.
    int step_degrees = 0;
    int speed_percent = 0;
  };

  explicit MotorPort(PortDevice device = PortDevice::kNone) : device_(device), encoder_(is_medium()) {}

  /// Sets the power or the speed at which start() runs the motor.
  void set_target(int percent, bool regulated);
  void start();
  void start(const Move& move);
  /// With `brake`, the motor is driven back to its present angle for as long as nothing else is asked of it.
  void stop(bool brake);

  /// Lets one millisecond pass, in which the shaft has turned by `turned_degrees`. Returns what is on the terminals.
  Drive tick(double turned_degrees);

  [[nodiscard]] PortDevice device() const { return device_; }
  [[nodiscard]] bool busy() const { return mode_ == Mode::kMoving; }
  /// Returns the share of the battery's voltage that is on the terminals, from -1 to 1.
  [[nodiscard]] double duty() const { return duty_; }
  [[nodiscard]] const Readout& readout() const { return readout_; }
  /// Each of these clears one of the readout's two counts, and leaves the other.
  void clear_degrees();
  void reset_steps();

 private:
  enum class Mode { kCoasting, kHolding, kRunning, kMoving };

  void control();
  void continue_move();
  void apply(double percent, bool regulated);
  void regulate(int target_percent);
  /// Any power but 0 is scaled into the range from `least_duty` to 1.
  void set_power(double percent, double least_duty);
  [[nodiscard]] bool is_medium() const { return device_ == PortDevice::kMediumMotor; }

  PortDevice device_;
  Encoder encoder_;
  Mode mode_ = Mode::kCoasting;
  bool control_due_ = false;

  int cleared_count_ = 0;
  /// Readout::step_degrees counts from here, and the brake holds this count.
  int origin_count_ = 0;
  Readout readout_;

  int target_percent_ = 0;
  bool target_regulated_ = false;
  Move move_;
  int move_ms_ = 0;
  bool braking_early_ = false;

  double power_percent_ = 0;
  double error_sum_ = 0;
  int last_error_ = 0;
  double duty_ = 0;
  /// A power of 0 leaves the terminals as they were: open after coasting, and otherwise shorted.
  bool floating_ = true;
};

}  // namespace ttt::sim::ev3
