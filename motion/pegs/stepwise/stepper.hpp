#pragma once

#include <array>
#include <functional>
#include <optional>

#include "base/error.hpp"
#include "hal/clock.hpp"
#include "hal/device.hpp"
#include "motion/pegs/stepwise/axis_plan.hpp"

namespace ttt::motion::pegs {

/// Drives the head and its pliers for one turn, with one move for each place and more if it ends too far off.
///
/// After any doubt it homes again and repeats what it was asked for; if the doubt stays, it throws a fault and has no
/// position. Without end stops it starts from the neutral place, and the first doubt is final.
class Stepper {
 public:
  Stepper(hal::Device& device, hal::Clock& clock, const Machine& machine, Procedure procedure);

  void go(Point target);
  /// Ends with both axes having just met an edge, so that a slipping belt cannot have left the head far off.
  void go_surely(Point target);
  /// Goes by way of the end stops, or else of the nearest edges, which prove where the head was.
  void go_by_check(Point target);
  /// Reads the light with the grip point at `target`. The lamp would drop a piece that is held.
  [[nodiscard]] hal::LightReading look_from(Point target);
  /// Works the pliers at destination().
  void stroke(bool open);

  void forget_place();
  /// There is no position until the head has homed, nor after a fault.
  [[nodiscard]] std::optional<Point> position() const;
  [[nodiscard]] int zone(hal::Motor axis) const { return axes_[axis].zone(); }
  /// Returns where the head was last sent. Before that it is neutral.
  [[nodiscard]] Point destination() const { return destination_; }
  /// Returns how often the head has lost its place and homed again.
  [[nodiscard]] int recoveries() const { return recoveries_; }
  [[nodiscard]] const Machine& machine() const { return machine_; }

 private:
  using Plans = std::array<std::optional<AxisPlan>, hal::kAxisCount>;
  /// This is thrown inside the class when homing again may help.
  struct Doubt {
    Error fault;
  };

  void with_recovery(const std::function<void()>& action);
  void home();
  void count_to_end_stops();
  void meet_edges(Point target, double most_blind_mm);
  hal::MoveReport arrive(Point target, const hal::Move& work = {});
  /// Runs one move, or one for each axis in the classic procedure, and tells the trackers.
  hal::MoveReport run(const Plans& plans, const hal::Move& work = {});
  hal::MoveReport run_at_once(const Plans& plans, hal::Move move);
  void follow(hal::Motor axis, const hal::AxisMove& move, const hal::AxisTrace& trace);

  hal::Device& device_;
  hal::Clock& clock_;
  Machine machine_;
  Procedure procedure_;
  std::array<AxisTracker, hal::kAxisCount> axes_;
  std::array<bool, hal::kAxisCount> placed_{};
  std::array<bool, hal::kAxisCount> met_pegs_{};
  /// On open rails, this says that the head has left the neutral place.
  bool set_off_ = false;
  Point destination_;
  int recoveries_ = 0;
};

/// Returns the work of a move that reads the light, by the lamp or by the sensor's own light as the machine says.
[[nodiscard]] hal::Move look_work(const Machine& machine);
[[nodiscard]] hal::Move stroke_work(const Machine& machine, bool open);
/// Returns a deadline for a move whose motors run for at most `running_ms`.
[[nodiscard]] std::uint16_t deadline_for(const hal::Move& move, double running_ms);

}  // namespace ttt::motion::pegs
