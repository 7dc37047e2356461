#pragma once

#include <array>

#include "motion/head/findings.hpp"
#include "motion/head/machine.hpp"
#include "motion/head/places.hpp"
#include "motion/head/work.hpp"
#include "motion/pegs/station.hpp"

/// This is the mechanism of the plotter of 1999. Each axis has one motor, and one touch sensor that the pegs on its
/// rail press.
namespace ttt::motion::pegs {

using head::apart_mm;
using head::check_of;
using head::cut_short;
using head::deadline_for;
using head::Differences;
using head::MeasuredLayout;
using head::move_ms;
using head::section_of;

constexpr int kFewestPegs = 3;
constexpr int kMostPegs = 60;

struct AxisConfig {
  int pegs = 9;
  double first_peg_mm = 16;
  double peg_pitch_mm = 32;
  double peg_width_mm = 8;
  /// The speed at `power_percent`, with a fresh battery.
  double speed_mm_per_s = 150;
  int power_percent = 100;
  bool reversed = false;
  /// If this has any items, it replaces `pegs`, `first_peg_mm` and `peg_pitch_mm`.
  std::vector<double> pegs_mm;
  /// If this is 0, the rail ends as far beyond the last peg as it begins before the first.
  double travel_mm = 0;
  bool end_stops = true;
  /// If this is 0, Machine::spin_up_ms stands for it.
  double driven_ms = 0;
  double braked_ms = 40;
  double backlash_mm = 0;
  /// If these are 0, they are worked out from the speed and the power.
  int slow_power_percent = 0;
  double slow_speed_mm_per_s = 0;
  double scatter_mm = 0.6;

  [[nodiscard]] int peg_count() const { return pegs_mm.empty() ? pegs : static_cast<int>(pegs_mm.size()); }
  /// Returns the time from one peg to the next at full speed.
  [[nodiscard]] double peg_time_ms() const { return 1000 * peg_pitch_mm / speed_mm_per_s; }
  /// Returns the distance of a peg from the home end. Pegs that the rail lacks go on at its mean pitch.
  [[nodiscard]] double peg_mm(int peg) const;
  [[nodiscard]] std::vector<double> all_pegs_mm() const;
  [[nodiscard]] int nearest_peg(double position_mm) const;
  /// Returns the distance from the middle of the first peg to that of the last.
  [[nodiscard]] double span_mm() const { return peg_mm(peg_count() - 1) - peg_mm(0); }
  [[nodiscard]] double mean_pitch_mm() const { return pegs_mm.empty() ? peg_pitch_mm : span_mm() / (peg_count() - 1); }
  /// Returns the distance from one end of the rail to the other.
  [[nodiscard]] double length_mm() const { return travel_mm > 0 ? travel_mm : peg_mm(peg_count() - 1) + peg_mm(0); }
};

/// The station of each named place.
struct Layout {
  Station neutral{0, 0};
  Station platform{1, 1};
  Station robot_reference{1, 3};
  Station visitor_reference{1, 5};
  Station empty_reference{1, 7};
  Station bare_patch{2, 2};
  std::array<int, 3> columns{3, 5, 7};
  std::array<int, 3> rows{3, 5, 7};
  /// The way from the grip point to the light sensor.
  Offset sensor_offset{1, 0};

  [[nodiscard]] Station cell(game::Cell cell) const {
    return {columns.at(static_cast<std::size_t>(cell.column())), rows.at(static_cast<std::size_t>(cell.row()))};
  }
  /// Returns where the grip point is when the sensor is over `place`.
  [[nodiscard]] Station viewpoint(Station place) const { return place - sensor_offset; }
  bool operator==(const Layout&) const = default;
};

/// How a peg plotter is built. settings.cpp describes each figure.
///
/// It moves in one of two gaits. The rolling one (rolling/) is quick, and needs a robot like that of building.md. The
/// stepwise one (stepwise/) stops at every place, and suits any robot.
struct Machine final : head::Machine {
  /// Each list of `layout_mm` starts empty, and replaces its like in `layout` once it has items.
  Machine() {
    layout_mm = {};
    lamp = "pliers";
  }

  std::array<AxisConfig, hal::kAxisCount> axes;
  Layout layout;
  int peg_timeout_ms = 600;
  int settle_ms = 150;
  int debounce_ms = 6;
  int spin_up_ms = 60;

  /// Returns whether the gait is the rolling one.
  [[nodiscard]] bool rolls() const;
  /// Returns how far past the middle of its peg an axis comes to rest in the rolling gait.
  [[nodiscard]] double overshoot_mm(hal::Motor axis) const;
  /// Returns the figures of this machine that a device needs.
  [[nodiscard]] hal::Tuning tuning() const;

  /// These serve the rolling gait, whose places are all on pegs.
  [[nodiscard]] Station station(Place place) const;
  [[nodiscard]] Point point(Station station) const;
  /// Returns the station nearest to `wanted` that the rails reach.
  [[nodiscard]] Station within_reach(Station wanted) const;

  /// These serve either gait.
  [[nodiscard]] Point point(Place place) const override;
  [[nodiscard]] Point sensor_offset() const override;
  [[nodiscard]] Point within_reach(Point wanted) const override;
  [[nodiscard]] Point extent() const override { return {axes[hal::kX].length_mm(), axes[hal::kY].length_mm()}; }
  [[nodiscard]] double travel_ms(Procedure procedure, Point from, Point to) const override;
  [[nodiscard]] std::vector<Point> candidate_points() const override;

  /// These serve the stepwise gait.
  [[nodiscard]] std::unique_ptr<head::Driver> make_driver(hal::Device& device, hal::Clock& clock,
                                                          Procedure procedure) const override;
  [[nodiscard]] Point jog_target(Point from, JogSteps steps) const override;
  [[nodiscard]] JogSteps jog_steps_to(Point at) const override;

  [[nodiscard]] std::string_view name() const override { return "pegs"; }
  [[nodiscard]] hal::Ability needs() const override { return hal::kCountPegs; }
  [[nodiscard]] int planner_revision() const override { return rolls() ? 7 : 8; }
  [[nodiscard]] std::vector<Setting> settings() override;
  [[nodiscard]] std::optional<Contradiction> find_contradiction() const override;
  [[nodiscard]] std::vector<std::string> cautions() const override;
  [[nodiscard]] std::unique_ptr<Mechanism> make(hal::Device& device, hal::Clock& clock,
                                                Procedure procedure) const override;
  [[nodiscard]] bool reads_in_passing() const override { return rolls(); }
  void give_up_reading_in_passing() override { layout_mm = places_mm(); }
  [[nodiscard]] bool feels_its_place() const override { return axes[hal::kX].end_stops && axes[hal::kY].end_stops; }
  [[nodiscard]] bool feels_a_slip() const override { return true; }
  [[nodiscard]] bool homes_itself() const override { return feels_its_place(); }
  void give_up_bare_patch() override;
  [[nodiscard]] Geometry geometry() const override;
  [[nodiscard]] JsonObject describe_axis(hal::Motor axis) const override;
  [[nodiscard]] std::vector<Waypoint> estimate_path(const hal::Leg& leg, Point from) const override;
  [[nodiscard]] std::vector<Waypoint> estimate_path(const hal::Move& move, Point from) const override;
  [[nodiscard]] bool measure(const Inspection& inspection, Verdict on_difference) override;
  void learn_places(const Inspection& inspection) override;
};

}  // namespace ttt::motion::pegs
