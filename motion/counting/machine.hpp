#pragma once

#include <array>

#include "motion/head/machine.hpp"

/// This is what mechanisms share whose two carriages home by stalling gently, and move by their motors' degrees.
namespace ttt::motion::counting {

struct AxisConfig {
  double travel_mm = 288;
  double degrees_per_mm = 6;
  double backlash_mm = 1;
  bool reversed = false;
  int power_percent = 100;
  double speed_mm_per_s = 150;
  int homing_power_percent = 35;
  int coast_ms = 50;
  int counts_per_turn = 360;

  /// Returns the motor's degrees for a length of belt, which is positive away from home, to the nearest count.
  [[nodiscard]] int degrees_for(double belt_mm) const;
  [[nodiscard]] double belt_mm_for(int degrees) const { return (reversed ? -degrees : degrees) / degrees_per_mm; }
  /// Returns how much longer a count is than a degree.
  [[nodiscard]] double coarseness_mm() const { return (360.0 / counts_per_turn - 1) / degrees_per_mm; }
  /// Returns how long a rotation should take, leaving out its start and its end.
  [[nodiscard]] double running_ms(const hal::AxisRotation& rotation) const;
};

/// The words in which the config and the messages give an axis's figures.
struct AxisTerms {
  std::string unit = "mm";
  std::string ratio_key = "degrees_per_mm";
  std::string ratio_comment = "How far the motor turns for each millimetre of travel.";

  [[nodiscard]] std::string travel_key() const { return "travel_" + unit; }
  [[nodiscard]] std::string backlash_key() const { return "backlash_" + unit; }
  [[nodiscard]] std::string speed_key() const { return "speed_" + unit + "_per_s"; }
};

/// The config allows these values of AxisConfig::degrees_per_mm.
constexpr double kLeastRatio = 0.5;
constexpr double kMostRatio = 500;

/// How the drives are built. settings() describes each figure.
struct Machine : head::Machine {
  std::array<AxisConfig, hal::kAxisCount> axes;
  int stall_ms = 200;
  int settle_ms = 60;
  /// This is no key of the config. Setup sets it so that the backlash is the same at every place that it is taught.
  bool arrives_outwards = false;

  [[nodiscard]] virtual std::unique_ptr<Machine> copy() const = 0;
  [[nodiscard]] virtual AxisTerms terms(hal::Motor /*axis*/) const { return {}; }
  /// Returns the most that the grip point moves while that carriage moves by a millimetre.
  [[nodiscard]] virtual double lever(hal::Motor /*axis*/) const { return 1; }

  [[nodiscard]] hal::Ability needs() const override { return hal::kCountDegrees; }
  [[nodiscard]] std::vector<Setting> settings() override;
  /// This judges only the drives, and leaves the layout to each mechanism.
  [[nodiscard]] std::optional<Contradiction> find_contradiction() const override;

  [[nodiscard]] std::unique_ptr<head::Driver> make_driver(hal::Device& device, hal::Clock& clock,
                                                          Procedure procedure) const override;
  [[nodiscard]] Point within_reach(Point wanted) const override;
  [[nodiscard]] double travel_ms(Procedure procedure, Point from, Point to) const override;
  [[nodiscard]] std::vector<Waypoint> estimate_rotation(const hal::Rotation& rotation, Point from) const override;

  /// Returns the nearest distances from home that the carriages may be sent to.
  [[nodiscard]] Point clear_of_stops(Point carriages) const;
  /// Returns a rotation of these axes that ends with `work`, and has a deadline.
  [[nodiscard]] hal::Rotation rotation(const std::array<hal::AxisRotation, hal::kAxisCount>& turns,
                                       const hal::Move& work = {}) const;
};

}  // namespace ttt::motion::counting
