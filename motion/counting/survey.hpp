#pragma once

#include "motion/counting/machine.hpp"
#include "motion/head/directions.hpp"
#include "motion/head/findings.hpp"

namespace ttt::motion::counting {

[[nodiscard]] double to_places(double value, int places);

/// The steps with which `ttt doctor` and `ttt setup` run each carriage from end stop to end stop. They correct `found`,
/// which begins as a copy of `configured`.
class DriveSurvey {
 public:
  DriveSurvey(const Inspection& inspection, Verdict on_difference, const Machine& configured, Machine& found)
      : inspection_(inspection),
        checkup_(inspection.checkup),
        differences_(checkup_, on_difference),
        configured_(configured),
        found_(found) {}

  /// Finds powers that move the carriages and do not slip their belts, and leaves both at home. Returns whether there
  /// are such powers.
  [[nodiscard]] bool find_end_stops();
  /// Takes a carriage from home to its other end stop, or back for the `way` -1, and times it.
  void cross(hal::Motor motor, int way = 1);
  /// Only setup asks this.
  [[nodiscard]] std::optional<Point> ask_way_to_platform() const;
  /// Holds the degrees and the time of a crossing against the travel that `found` has now.
  void note_travel_and_speed(hal::Motor motor);
  /// Says whether the ruler has shown an axis to run the other way than configured, and turns it round if so.
  void take_direction(hal::Motor motor, bool wrong);
  /// Finds the directions that the ruler has not shown, and reports on all. `Built` is the type of `found`.
  template <typename Built>
  void find_directions(Built& found) {
    head::find_directions(inspection_, differences_, found, turned_);
    for (const hal::Motor motor : hal::kAxes)
      head::note_direction(differences_, motor, turned_[motor], configured_.axes[motor].reversed);
  }

  [[nodiscard]] int span_degrees(hal::Motor motor) const { return span_degrees_[motor]; }
  [[nodiscard]] const head::Differences& differences() const { return differences_; }

 private:
  hal::AxisCount turn(hal::Motor motor, int degrees, int percent);
  /// Returns how many degrees it was to the end stop, or nothing if none held the motor. Home is the `way` -1.
  std::optional<int> run_to_stop(hal::Motor motor, int way);
  void find_end_stops(hal::Motor motor);
  void note_travel(hal::Motor motor);
  void note_speed(hal::Motor motor);

  const Inspection& inspection_;
  Checkup& checkup_;
  head::Differences differences_;
  const Machine& configured_;
  Machine& found_;
  std::array<int, hal::kAxisCount> span_degrees_{};
  std::array<double, hal::kAxisCount> degrees_per_s_{};
  /// For each axis, this says whether it has been found to run the other way than configured.
  head::Bearings turned_;
};

}  // namespace ttt::motion::counting
