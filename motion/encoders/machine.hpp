#pragma once

#include <array>

#include "motion/head/machine.hpp"

/// This is the X/Y plotter without pegs or switches. It homes by stalling gently, and moves by its motors' degrees.
namespace ttt::motion::encoders {

struct AxisConfig {
  double travel_mm = 288;
  double degrees_per_mm = 6;
  double backlash_mm = 1;
  bool reversed = false;
  int power_percent = 100;
  double speed_mm_per_s = 150;
  int homing_power_percent = 35;
  int coast_ms = 50;

  /// Returns the motor's degrees for a length of belt, which is positive away from home.
  [[nodiscard]] int degrees_for(double belt_mm) const;
  [[nodiscard]] double belt_mm_for(int degrees) const { return (reversed ? -degrees : degrees) / degrees_per_mm; }
  /// Returns how long a rotation should take, leaving out its start and its end.
  [[nodiscard]] double running_ms(const hal::AxisRotation& rotation) const;
};

/// How the plotter is built. settings() describes each figure.
struct Machine final : head::Machine {
  std::array<AxisConfig, hal::kAxisCount> axes;
  int stall_ms = 200;
  int settle_ms = 60;
  /// This is no key of the config. Setup sets it so that the backlash is the same at every place that it is taught.
  bool arrives_outwards = false;

  [[nodiscard]] std::string_view name() const override { return "encoders"; }
  [[nodiscard]] hal::Ability needs() const override { return hal::kCountDegrees; }
  [[nodiscard]] int planner_revision() const override { return 1; }
  [[nodiscard]] std::vector<Setting> settings() override;
  [[nodiscard]] std::optional<Contradiction> find_contradiction() const override;

  [[nodiscard]] std::unique_ptr<head::Driver> make_driver(hal::Device& device, hal::Clock& clock,
                                                          Procedure procedure) const override;
  [[nodiscard]] Point extent() const override { return {axes[hal::kX].travel_mm, axes[hal::kY].travel_mm}; }
  [[nodiscard]] Point within_reach(Point wanted) const override;
  [[nodiscard]] double travel_ms(Procedure procedure, Point from, Point to) const override;
  [[nodiscard]] std::vector<Waypoint> estimate_rotation(const hal::Rotation& rotation, Point from) const override;

  [[nodiscard]] bool measure(const Inspection& inspection, Verdict on_difference) override;
  void learn_places(const Inspection& inspection) override;

  /// Returns a rotation of these axes that ends with `work`, and has a deadline.
  [[nodiscard]] hal::Rotation rotation(const std::array<hal::AxisRotation, hal::kAxisCount>& turns,
                                       const hal::Move& work = {}) const;
};

}  // namespace ttt::motion::encoders
