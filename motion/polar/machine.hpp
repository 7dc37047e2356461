#pragma once

#include "motion/counting/machine.hpp"

/// This is an arm that turns and extends. The Y carriage is its slide. The X carriage is a point of its turntable at
/// 57.3 mm from the pivot, where a millimetre is a degree, and moves clockwise from home as seen from above.
namespace ttt::motion::polar {

/// Setup cannot tell a wider sweep from a narrower one the other way round.
constexpr double kWidestSweepDegrees = 170;
constexpr double kShortestReachMm = 10;
constexpr double kLongestReachMm = 1000;

/// The builder measured `way` from the grip point to a place.
struct Measurement {
  Place place;
  Point way;
  /// The motors had turned this far from home, and the joints that had last moved outwards lagged by their backlash.
  std::array<double, hal::kAxisCount> degrees{};
  std::array<bool, hal::kAxisCount> outwards{};
};

/// How the arm is built. settings() describes each figure.
struct Machine final : counting::Machine {
  std::vector<double> pivot_mm{32, 144};
  double home_degrees = -54;
  double least_reach_mm = 100;
  /// This is no key of the config. Setup keeps what was measured at the end stops here, until the places are taught.
  std::vector<Measurement> corners;

  Machine();

  [[nodiscard]] std::string_view name() const override { return "polar"; }
  [[nodiscard]] int planner_revision() const override { return 5; }
  [[nodiscard]] std::unique_ptr<counting::Machine> copy() const override { return std::make_unique<Machine>(*this); }
  [[nodiscard]] counting::AxisTerms terms(hal::Motor axis) const override;
  [[nodiscard]] std::vector<Setting> settings() override;
  [[nodiscard]] std::optional<Contradiction> find_contradiction() const override;

  [[nodiscard]] Point pivot() const { return {pivot_mm.at(0), pivot_mm.at(1)}; }
  [[nodiscard]] Point carriages_for(Point grip) const override;
  [[nodiscard]] Point grip_for(Point carriages) const override;
  [[nodiscard]] double lever(hal::Motor axis) const override;
  [[nodiscard]] Point grip_to_see(Point seen) const override;
  [[nodiscard]] Point seen_from(Point grip) const override;
  [[nodiscard]] Point sensor_offset_for(Point grip, Point seen) const override;
  [[nodiscard]] Point extent() const override;
  [[nodiscard]] Geometry geometry() const override;
  [[nodiscard]] std::vector<Waypoint> estimate_rotation(const hal::Rotation& rotation, Point from) const override;

  [[nodiscard]] std::string ask_if_home(hal::Motor axis) const override;
  [[nodiscard]] bool measure(const Inspection& inspection, Verdict on_difference) override;
  void learn_places(const Inspection& inspection) override;
};

}  // namespace ttt::motion::polar
