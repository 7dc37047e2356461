#pragma once

#include <array>
#include <optional>

#include "hal/device.hpp"
#include "motion/machine.hpp"

namespace ttt::motion {

/// Something for the head to do, and where.
struct Order {
  enum class Kind { kGo, kLookInPassing, kLookAtRest, kOpen, kClose, kGoByEndStops };
  Kind kind;
  Station at;

  [[nodiscard]] bool works_pliers() const { return kind == Kind::kOpen || kind == Kind::kClose; }
  [[nodiscard]] bool looks() const { return kind == Kind::kLookInPassing || kind == Kind::kLookAtRest; }
};

/// Turns orders into the steps and the deadline of one leg.
class LegPlan {
 public:
  LegPlan(const Machine& machine, Procedure procedure, Station from);

  /// To the end stops from anywhere, and out to `target`. An axis is at its stop after `quiet_ms` without an edge.
  void home(Station target, int quiet_ms);
  /// A pliers order must be for the place where the head is.
  void add(const Order& order, int quiet_ms);
  /// The most steps that add() makes of such an order.
  [[nodiscard]] static int most_steps(const Order& order, Procedure procedure);

  [[nodiscard]] const hal::Leg& leg() const { return leg_; }
  [[nodiscard]] Station end() const { return at_; }
  [[nodiscard]] int looks() const { return looks_; }
  /// Where the head was thought to be when it set off for the end stops, if it did.
  [[nodiscard]] std::optional<Station> homed_from() const { return homed_from_; }

 private:
  void travel(Station target, bool look);
  void push(hal::Step::Kind kind, Station pegs, bool look, int time_ms);

  const Machine& machine_;
  bool classic_;
  hal::Leg leg_;
  Station at_;
  int looks_ = 0;
  std::optional<Station> homed_from_;
};

}  // namespace ttt::motion
