#pragma once

#include <array>

#include "motion/head/machine.hpp"

/// This is the X/Y plotter with no sensor on its rails. Each pulse of a motor moves a ratchet by one step.
namespace ttt::motion::steppers {

struct AxisConfig {
  double travel_mm = 288;
  double step_mm = 4;
  double backlash_mm = 0;
  bool reversed = false;
  int pulse_ms = 50;
  int rest_ms = 30;

  [[nodiscard]] double speed_mm_per_s() const { return 1000 * step_mm / (pulse_ms + rest_ms); }
  /// Returns enough steps to reach an end stop from anywhere, even if a few are lost.
  [[nodiscard]] int homing_steps() const;
};

/// A number of steps for each axis, which is positive away from home.
using Steps = std::array<int, hal::kAxisCount>;

/// How the plotter is built. settings() describes each figure.
struct Machine final : head::Machine {
  std::array<AxisConfig, hal::kAxisCount> axes;
  int settle_ms = 40;
  /// This is no key of the config. Setup sets it so that the backlash is the same at every place that it is taught.
  bool arrives_outwards = false;

  [[nodiscard]] std::string_view name() const override { return "steppers"; }
  [[nodiscard]] hal::Ability needs() const override { return hal::kSendPulses; }
  [[nodiscard]] int planner_revision() const override { return 4; }
  [[nodiscard]] std::vector<Setting> settings() override;
  [[nodiscard]] std::optional<Contradiction> find_contradiction() const override;

  [[nodiscard]] std::unique_ptr<head::Driver> make_driver(hal::Device& device, hal::Clock& clock,
                                                          Procedure procedure) const override;
  [[nodiscard]] Point extent() const override { return {axes[hal::kX].travel_mm, axes[hal::kY].travel_mm}; }
  [[nodiscard]] double travel_ms(Procedure procedure, Point from, Point to) const override;
  [[nodiscard]] bool feels_its_home() const override { return false; }
  [[nodiscard]] JsonObject describe_axis(hal::Motor axis) const override;
  using head::Machine::estimate_path;
  [[nodiscard]] std::vector<Waypoint> estimate_path(const hal::Move& move, Point from) const override;

  [[nodiscard]] bool measure(const Inspection& inspection, Verdict on_difference) override;
  void learn_places(const Inspection& inspection) override;
};

}  // namespace ttt::motion::steppers
