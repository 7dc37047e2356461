#pragma once

#include <optional>

#include "hal/device.hpp"
#include "motion/pegs/machine.hpp"

namespace ttt::motion::pegs {

/// One thing that the head is to do, and the station at which it does it.
struct Action {
  enum class Kind { kGo, kLookInPassing, kLookAtRest, kOpen, kClose, kGoByEndStops };
  Kind kind;
  Station at;

  [[nodiscard]] bool works_pliers() const { return kind == Kind::kOpen || kind == Kind::kClose; }
  [[nodiscard]] bool looks() const { return kind == Kind::kLookInPassing || kind == Kind::kLookAtRest; }
};

/// Turns actions into the steps and the deadline of one leg.
class LegPlan {
 public:
  /// hal::DeviceStatus explains `looks_on_the_move`.
  LegPlan(const Machine& machine, Procedure procedure, Station from, bool looks_on_the_move = false);

  /// Drives to the end stops from anywhere, and out to `target`. An axis is at its stop after `quiet_ms` without an
  /// edge.
  void home(Station target, int quiet_ms);
  /// An action of the pliers must be at the station where the head already is.
  void add(const Action& action, int quiet_ms);
  /// Returns the most steps that add() makes of an action that begins at `from`.
  [[nodiscard]] static int most_steps(Station from, const Action& action, Procedure procedure);

  [[nodiscard]] const hal::Leg& leg() const { return leg_; }
  [[nodiscard]] Station end() const { return at_; }
  [[nodiscard]] int looks() const { return looks_; }
  /// Returns where the head was thought to be when it set off for the end stops, if it did.
  [[nodiscard]] std::optional<Station> homed_from() const { return homed_from_; }

 private:
  void travel(Station target, bool look);
  void stroke(const Action& action);
  /// Has the head wait after the opening stroke that has just been added, if it would otherwise reach its look too
  /// soon.
  void wait_for_lamp(Station viewpoint);
  /// Appends a step, and puts the deadline back by the longest time that the step may take.
  void add_step(const hal::Step& step);

  const Machine& machine_;
  bool classic_;
  bool looks_on_the_move_;
  hal::Leg leg_;
  Station at_;
  int looks_ = 0;
  std::optional<Station> homed_from_;
};

}  // namespace ttt::motion::pegs
