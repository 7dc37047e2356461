#pragma once

#include <memory>
#include <string>
#include <vector>

#include "motion/head/driver.hpp"
#include "motion/mechanism_config.hpp"

/// This is what all mechanisms share that carry pliers and a light sensor from place to place.
namespace ttt::motion::head {

/// The named places in millimetres. A place is {X, Y} of the grip point over it, and there are three columns and rows.
struct MeasuredLayout {
  std::vector<double> neutral;
  std::vector<double> platform;
  std::vector<double> robot_reference;
  std::vector<double> visitor_reference;
  std::vector<double> empty_reference;
  std::vector<double> bare_patch;
  std::vector<double> columns;
  std::vector<double> rows;
  std::vector<double> sensor_offset;

  bool operator==(const MeasuredLayout&) const = default;
};

/// Returns the places of the table in docs/building.md.
[[nodiscard]] MeasuredLayout usual_layout();

/// How a mechanism that stops to look is built. A new one describes its drives, and makes a Driver for them; the turn's
/// moves, the geometry and the interview about places then come from here.
struct Machine : MechanismConfig {
  MeasuredLayout layout_mm = usual_layout();
  /// This is "band" or "pneumatic".
  std::string pliers_kind = "band";
  int stroke_ms = 400;
  double hold_s = 10;
  int pliers_power_percent = 100;
  bool pliers_reversed = false;
  int lamp_ms = 50;
  int samples = 12;
  /// This is "pliers" or "always".
  std::string lamp = "always";

  /// The driver keeps a copy of this config, and does not touch the device before its first move.
  [[nodiscard]] virtual std::unique_ptr<Driver> make_driver(hal::Device& device, hal::Clock& clock,
                                                            Procedure procedure) const = 0;
  /// Returns the far corner of the smallest rectangle from (0, 0) in which the grip does its work.
  [[nodiscard]] virtual Point extent() const = 0;
  /// Returns the time between two points at top speed. Routes are chosen by it.
  [[nodiscard]] virtual double travel_ms(Procedure procedure, Point from, Point to) const = 0;

  /// Returns the point nearest to `wanted` that the grip reaches.
  [[nodiscard]] virtual Point within_reach(Point wanted) const;
  [[nodiscard]] virtual Point point(Place place) const;
  [[nodiscard]] virtual Point sensor_offset() const;
  /// Returns where the grip point is when the sensor is over `seen`.
  [[nodiscard]] virtual Point grip_to_see(Point seen) const { return seen - sensor_offset(); }
  [[nodiscard]] Point seen_from(Point grip) const override { return grip + sensor_offset(); }
  /// Returns the sensor_offset() of a head whose sensor is at `seen` while its grip point is at `grip`.
  [[nodiscard]] virtual Point sensor_offset_for(Point grip, Point seen) const { return seen - grip; }
  /// These convert between the grip point and each carriage's distance from home. On rails the two are the same.
  [[nodiscard]] virtual Point carriages_for(Point grip) const { return grip; }
  [[nodiscard]] virtual Point grip_for(Point carriages) const { return carriages; }
  /// Returns a question to which the builder says yes if that axis is at its true home.
  [[nodiscard]] virtual std::string ask_if_home(hal::Motor axis) const;
  [[nodiscard]] Point viewpoint(Place place) const { return grip_to_see(point(place)); }
  /// Returns every place in millimetres, however the config gives it.
  [[nodiscard]] MeasuredLayout places_mm() const;
  /// Returns points that both the grip and the sensor reach, row by row. Spare places are chosen from them.
  [[nodiscard]] virtual std::vector<Point> candidate_points() const;

  /// Returns where a jog takes the head, or throws the refusal `end_of_rail`. A step is 8 mm unless this is overridden.
  [[nodiscard]] virtual Point jog_target(Point from, JogSteps steps) const;
  [[nodiscard]] virtual JogSteps jog_steps_to(Point at) const;

  [[nodiscard]] std::unique_ptr<Mechanism> make(hal::Device& device, hal::Clock& clock,
                                                Procedure procedure) const override;
  [[nodiscard]] HeadSettings head() override { return {stroke_ms, hold_s, samples, lamp_ms, has_own_light()}; }
  [[nodiscard]] bool has_own_light() const override { return lamp == "always"; }
  [[nodiscard]] std::optional<PneumaticPliers> pneumatic_pliers() const override;
  [[nodiscard]] bool reads_twice() const override;
  [[nodiscard]] bool reads_in_passing() const override { return false; }
  void give_up_reading_in_passing() override {}
  [[nodiscard]] bool feels_its_place() const override { return false; }
  [[nodiscard]] bool feels_its_home() const override { return true; }
  [[nodiscard]] bool feels_a_slip() const override { return false; }
  [[nodiscard]] bool homes_itself() const override { return true; }
  [[nodiscard]] std::optional<Contradiction> find_contradiction_in_guide() const override;
  void give_up_bare_patch() override { layout_mm.bare_patch = layout_mm.empty_reference; }
  [[nodiscard]] Geometry geometry() const override;
  /// Only the peg plotter runs legs, so this path stays where it is.
  [[nodiscard]] std::vector<Waypoint> estimate_path(const hal::Leg& /*leg*/, Point from) const override {
    return {{.at = from}};
  }
  /// The head rests during this move, and only its work takes time.
  [[nodiscard]] std::vector<Waypoint> estimate_path(const hal::Move& move, Point from) const override;
  void learn_places(const Inspection& inspection) override;
  void check_places(const Inspection& inspection) const override;
};

}  // namespace ttt::motion::head
