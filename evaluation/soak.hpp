#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/stop.hpp"
#include "controller/config/config.hpp"
#include "evaluation/judge.hpp"
#include "evaluation/turn_lengths.hpp"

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
  /// The robot as it was built, of which only the battery varies from game to game. Without it, each game has a robot
  /// that is roughly as the config says.
  std::optional<sim::PlantSpec> plant;
  /// These are the codes of the faults and limits that setup told the builder of, and that nobody has mended.
  std::vector<std::string> unmended;
  std::shared_ptr<TurnLengths> turn_lengths = std::make_shared<TurnLengths>();
};

struct Breach {
  /// The block, or the build's number.
  int block;
  /// The turn's number within its block, counted from 1. It is 0 for a rehearsal.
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

/// The pieces that the pliers released for a move, and those that landed near the middle of the chosen cell.
struct DropCount {
  std::int64_t drops = 0;
  std::int64_t within_8_mm = 0;

  void add(const DropCount& other) {
    drops += other.drops;
    within_8_mm += other.within_8_mm;
  }
};

/// How many turns ended with one code, and the message of one of them.
struct Failure {
  std::int64_t turns = 0;
  std::string message;
};

struct SoakTally {
  Rate clean;
  Rate faulted;
  /// The rate among the turns that had a single fault, of a kind that passes within the turn.
  Rate passing;
  /// The rate among the turns that had a single fault, by the name of that fault.
  std::map<std::string, Rate> by_fault;
  /// The fault-free turns that did not complete, by their code.
  std::map<std::string, Failure> clean_failures;
  DropCount drops;
  DropCount clean_drops;
  /// These falls are no violations, since a robot without end stops cannot know that a hand has moved its head.
  std::int64_t falls_after_hand = 0;
  /// These Runs followed a failure, and ended with one of the plan's `unmended` codes.
  std::int64_t refused_as_foretold = 0;
  std::int64_t violations = 0;
  std::int64_t undetectable = 0;
  std::int64_t robot_ms = 0;
  /// The first few violations.
  std::vector<Breach> findings;

  [[nodiscard]] std::int64_t turns() const { return clean.turns + faulted.turns; }
  void add(const SoakTally& other);
};

/// Plays the first `turns` turns of one block.
[[nodiscard]] SoakTally soak_block(const SoakPlan& plan, int block, int turns, const StopFlag& stop);

}  // namespace ttt::evaluation
