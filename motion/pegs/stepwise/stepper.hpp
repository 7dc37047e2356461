#pragma once

#include <array>
#include <functional>
#include <optional>

#include "base/error.hpp"
#include "hal/clock.hpp"
#include "hal/device.hpp"
#include "motion/pegs/faults.hpp"
#include "motion/pegs/stepwise/axis_plan.hpp"

namespace ttt::motion::pegs {

/// Drives the head and its pliers for one turn, with one move for each place and more if it ends too far off.
///
/// After any doubt it homes again and repeats what it was asked for; if the doubt stays, it throws a fault and has no
/// position. Without end stops it starts from the neutral place, and the first doubt is final.
class Stepper final : public head::Driver {
 public:
  Stepper(hal::Device& device, hal::Clock& clock, const Machine& machine, Procedure procedure);

  void go(Point target) override;
  /// Ends with both axes having just met an edge, so that a slipping belt cannot have left the head far off.
  void go_surely(Point target) override;
  /// Goes by way of the end stops, or else of the nearest edges, which prove where the head was.
  void go_by_check(Point target) override;
  [[nodiscard]] hal::LightReading look_from(Point target) override;
  void stroke(bool open) override;

  void forget_place() override;
  [[nodiscard]] std::optional<Point> position() const override;
  [[nodiscard]] int zone(hal::Motor axis) const { return axes_[axis].zone(); }
  [[nodiscard]] Point destination() const override { return destination_; }
  [[nodiscard]] bool sluggish() const override;
  [[nodiscard]] int recoveries() const override { return recoveries_; }
  [[nodiscard]] std::string_view parts_that_keep_place() const override { return kPartsThatKeepPlace; }
  [[nodiscard]] const Machine& machine() const override { return machine_; }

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
  /// Brings the head to `target`, and does the work there.
  hal::MoveReport arrive(Point target, const hal::Move& work = {});
  /// Does the same, but takes the trackers' word for the position however unsure they are.
  hal::MoveReport close_in(Point target, const hal::Move& work);
  /// Takes each axis back that may have missed a peg in the last move. Returns whether there was one.
  bool look_back();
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

}  // namespace ttt::motion::pegs
