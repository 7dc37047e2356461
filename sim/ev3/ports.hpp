#pragma once

#include <array>

#include "hal/ev3/bytecode.hpp"
#include "sim/carriage.hpp"

namespace ttt::sim::ev3 {

using hal::ev3::Part;

/// A motor port. It goes on as it was told, whatever becomes of the command that told it.
class MotorPort {
 public:
  /// A move that ends by itself. Its three parts are in milliseconds, or in degrees.
  struct Move {
    int power = 0;
    bool in_degrees = false;
    double up = 0;
    double run = 0;
    double down = 0;
    bool brake = false;
  };

  explicit MotorPort(Part part = Part::kNone) : part_(part) {}

  void set_power(int power) { power_ = power; }
  void start();
  void start(const Move& move);
  void stop(bool brake);
  /// One millisecond. Returns what is on the motor's terminals.
  Drive tick();

  [[nodiscard]] Part part() const { return part_; }
  [[nodiscard]] bool busy() const { return mode_ == Mode::kMoving; }
  /// The encoder is before the belt, so it turns with the power even when the carriage is jammed.
  [[nodiscard]] double degrees() const { return degrees_; }
  void clear_degrees() { degrees_ = 0; }

 private:
  enum class Mode { kCoasting, kBraked, kRunning, kMoving };

  [[nodiscard]] double ramped_power() const;

  Part part_;
  Mode mode_ = Mode::kCoasting;
  int power_ = 0;
  Move move_;
  double progress_ = 0;
  double degrees_ = 0;
};

/// A sensor port with a touch sensor, a light sensor or nothing on it.
class SensorPort {
 public:
  enum class Unit { kPercent, kRaw, kSi };

  explicit SensorPort(Part part = Part::kNone) : part_(part) {}

  /// One millisecond. `sensed` is 0 or 1 for a touch sensor, and the share of full brightness for a light sensor.
  void tick(double sensed);
  /// A negative mode changes nothing.
  void set_mode(int mode);
  void clear_counters() { rises_ = falls_ = 0; }

  [[nodiscard]] Part part() const { return part_; }
  [[nodiscard]] int mode() const { return mode_; }
  [[nodiscard]] bool ready() const { return changing_ms_ == 0; }
  /// NaN if there is no value.
  [[nodiscard]] double read(Unit unit) const;
  /// Of the pin's voltage. A press is a rise on the EV3's touch sensor, and a fall on the NXT's.
  [[nodiscard]] int rises() const { return rises_; }
  [[nodiscard]] int falls() const { return falls_; }

 private:
  [[nodiscard]] bool is_touch() const { return part_ == Part::kTouch || part_ == Part::kNxtTouch; }
  [[nodiscard]] double read_light(Unit unit) const;

  Part part_;
  int mode_ = 0;
  int changing_ms_ = 0;
  int until_sample_ms_ = 0;
  bool sampled_ = false;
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
