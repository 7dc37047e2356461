#pragma once

#include <array>
#include <optional>
#include <vector>

#include "hal/core/leg.hpp"
#include "hal/sound.hpp"
#include "sim/air.hpp"
#include "sim/carriage.hpp"
#include "sim/collisions.hpp"
#include "sim/optics.hpp"
#include "sim/pieces.hpp"

namespace ttt::sim {

constexpr double kFreshVolts = 9.3;

/// The physical robot and its table. A device sees it only through motor terminals and sensor pins; tests and faults
/// see and change the truth. It starts at rest, with the pliers open and the board and the platform empty.
class Plant {
 public:
  Plant(const PlantSpec& spec, Seed seed);

  /// Lets one millisecond pass.
  void tick() { static_cast<void>(run(1)); }
  /// Lets up to `most_ms` pass, and returns how many did. It stops after a millisecond in which a contact changed.
  [[nodiscard]] int run(int most_ms);

  // A device sees only these terminals and pins.

  void drive(hal::Motor motor, const Drive& drive) {
    if (drive != drives_[motor]) change_drive(motor, drive.power, drive.floating, drive.friction);
  }
  [[nodiscard]] bool contact(hal::Motor axis) const { return carriages_[axis].contact(); }
  /// Returns the whole degrees that an axis's motor has turned forwards since the start.
  [[nodiscard]] int encoder(hal::Motor axis) const { return static_cast<int>(std::floor(sensed_degrees(axis))); }
  /// Returns the same with its fraction. A coarse sensor shows only the last count that it has passed.
  [[nodiscard]] double sensed_degrees(hal::Motor axis) const {
    const double count_degrees = spec_.axes[axis].degrees_per_count;
    const double degrees = carriages_[axis].shaft_degrees();
    return count_degrees > 1 ? count_degrees * std::floor(degrees / count_degrees + count_phase_) : degrees;
  }
  /// Returns the light sensor's reading, from 0 to 1023 and lower when brighter. It has a new value once a sensor
  /// period.
  [[nodiscard]] int light() const { return sensor_.raw(spec_, pieces_); }
  /// A device that samples the light more often than its program looks keeps this, and asks for its value only then.
  [[nodiscard]] const LightSensor::Sample& light_sample() const { return sensor_.shown(); }
  [[nodiscard]] int light(const LightSensor::Sample& sample) const { return sensor_.develop(sample, spec_, pieces_); }
  /// Turns on a light in the sensor itself, which then stands in for whatever lamp the robot has.
  void set_own_light(bool on) { own_light_ = on; }
  /// Returns the battery's voltage under the present load.
  [[nodiscard]] double battery_volts() const { return volts_; }
  void beep(hal::Note note);

  // Tests and the judge read the truth here.

  [[nodiscard]] const PlantSpec& spec() const { return spec_; }
  [[nodiscard]] Point grip_point() const;
  [[nodiscard]] Point sensor_point() const;
  /// Returns how far the jaws are open, from 0 to 1.
  [[nodiscard]] double jaws() const { return jaws_; }
  /// Returns the lamp's brightness, from 0 to about 1.
  [[nodiscard]] double lamp() const { return own_light_ || spec_.light.always_on ? 1 : lamp_; }
  /// Returns whether a carriage has gone over an open end of its rail. Only place_head() puts it back.
  [[nodiscard]] bool fallen() const { return carriages_[hal::kX].fallen() || carriages_[hal::kY].fallen(); }
  /// Returns the share of full power on a motor, negative for reverse.
  [[nodiscard]] double power(hal::Motor motor) const { return drives_[motor].power; }
  [[nodiscard]] bool powered(hal::Motor motor) const { return drives_[motor].power != 0; }
  [[nodiscard]] bool motors_stopped() const { return !powered(hal::kX) && !powered(hal::kY) && !powered(hal::kPliers); }
  /// Returns what has hit what since the last clear_collisions(). A collision is recorded, but moves nothing.
  [[nodiscard]] const std::vector<Collision>& collisions() const { return collisions_.all(); }
  /// Returns the last few notes played.
  [[nodiscard]] const std::vector<hal::Note>& notes() const { return notes_; }
  [[nodiscard]] const Pieces& pieces() const { return pieces_; }
  [[nodiscard]] const Carriage& carriage(hal::Motor axis) const { return carriages_[axis]; }
  [[nodiscard]] const Lighting& lighting() const { return lighting_; }

  // People and faults change the plant through these functions.

  [[nodiscard]] Pieces& pieces() { return pieces_; }
  [[nodiscard]] Carriage& carriage(hal::Motor axis) { return carriages_[axis]; }
  [[nodiscard]] Lighting& lighting() { return lighting_; }
  /// Returns null unless the pliers are pneumatic.
  [[nodiscard]] Air* air() { return air_ ? &*air_ : nullptr; }
  void clear_collisions() { collisions_.clear(); }
  /// Sets the battery's voltage with no load.
  void set_battery(double volts) { charge_volts_ = volts; }
  /// While this is set, the jaws close without catching the piece.
  void set_grip_fails(bool fails) { grip_fails_ = fails; }
  /// While this is set, the pliers' belt is off, so the jaws stay as they are. The lamp still works.
  void set_pliers_jammed(bool jammed) { pliers_jammed_ = jammed; }
  /// Lets the held piece, if any, slip out of the pliers.
  void lose_piece() { pieces_.let_fall(grip_point(), velocity(), false); }
  /// Shuts the pliers on a robot's piece, as a turn that was cut short leaves them.
  void hold_piece();
  /// Sets both carriages down on their rails by hand, with the grip point as near to `point` as it can be.
  void place_head(Point point);
  /// Opens the pliers by hand. A piece that they held falls.
  void open_pliers_by_hand();
  /// Undoes every fault and fits a fresh battery. Pieces and a fallen carriage stay where they are.
  void mend();

 private:
  void change_drive(hal::Motor motor, double power, bool floating, double friction);
  void step();
  void work_pliers(double supply);
  void move_jaws(double opening);
  [[nodiscard]] Point velocity() const;
  [[nodiscard]] LightSensor::Scene scene() const { return {lighting_, sensor_point(), lamp()}; }

  PlantSpec spec_;
  LightSensor sensor_;
  std::array<Carriage, hal::kAxisCount> carriages_;
  std::optional<Air> air_;
  Pieces pieces_;
  double count_phase_;  // A coarse sensor starts this share of the way from one count to the next.
  Lighting lighting_;
  CollisionLog collisions_;
  std::array<Drive, hal::kMotorCount> drives_;
  double lamp_kept_;      // The share of its way to the target that the lamp has left after a millisecond.
  double pliers_supply_;  // The pliers' own load leaves this share of a fresh battery's voltage.
  double jaws_ = 1;
  double lamp_ = 0;
  bool own_light_ = false;
  double charge_volts_ = kFreshVolts;
  double volts_ = kFreshVolts;
  bool grip_fails_ = false;
  bool pliers_jammed_ = false;
  std::vector<hal::Note> notes_;
};

}  // namespace ttt::sim
