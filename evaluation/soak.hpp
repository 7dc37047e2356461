#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/stop.hpp"
#include "controller/config/config.hpp"
#include "evaluation/judge.hpp"

namespace ttt::evaluation {

/// A soak is cut into blocks that share nothing, so that its result is the same on any number of cores and any turn
/// is quick to reach again.
constexpr int kTurnsInBlock = 25;

struct SoakPlan {
  controller::Config config;
  Seed seed = 0;
  /// Whether each game draws its own device and sensor, or takes the config's.
  bool vary_device = true;
  bool vary_sensor = true;
  /// The faults to draw from.
  std::vector<const sim::Fault*> faults;
};

struct Finding {
  int block;
  /// The turn's number within its block, counted from 1.
  int turn;
  std::string robot;
  std::string faults;
  Violation violation;
};

struct Rate {
  std::int64_t turns = 0;
  std::int64_t completed = 0;

  void add(const Rate& other) {
    turns += other.turns;
    completed += other.completed;
  }
};

struct SoakTally {
  Rate clean;
  Rate faulted;
  /// The rate among the turns that had a single fault, of a kind that passes within the turn.
  Rate passing;
  /// The rate among the turns that had a single fault, by the name of that fault.
  std::map<std::string, Rate> by_fault;
  std::int64_t violations = 0;
  std::int64_t undetectable = 0;
  std::int64_t robot_ms = 0;
  /// The first few violations.
  std::vector<Finding> findings;

  [[nodiscard]] std::int64_t turns() const { return clean.turns + faulted.turns; }
  void add(const SoakTally& other);
};

/// Plays the first `turns` turns of one block.
[[nodiscard]] SoakTally soak_block(const SoakPlan& plan, int block, int turns, const StopFlag& stop);

}  // namespace ttt::evaluation
