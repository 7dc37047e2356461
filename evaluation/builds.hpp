#pragma once

#include "base/checkup.hpp"
#include "evaluation/soak.hpp"

namespace ttt::evaluation {

constexpr int kTurnsInBuild = 40;

/// A fault that the builder was told of.
struct Diagnosis {
  /// This is "setup" or "doctor".
  std::string command;
  Finding finding;
};

/// What became of one drawn robot.
struct Build {
  int number = 0;
  /// The device and the sensor, in words.
  std::string robot;
  sim::PlantSpec plant;
  /// The config that setup wrote. It is empty if setup wrote none, and then no turn is played.
  std::string config_text;
  /// How many questions setup asked.
  int questions = 0;
  /// Doctor is consulted only about a robot that plays badly although setup found no fault.
  std::vector<Diagnosis> told;
  SoakTally tally;

  /// Returns whether the robot completed at least 99% of its fault-free turns, of which it must have had one.
  [[nodiscard]] bool plays_well() const {
    return tally.clean.turns > 0 && 100 * tally.clean.completed >= 99 * tally.clean.turns;
  }
};

/// Draws robot `number` of the plan's seed, rehearses setup on it from the plan's config, and plays `turns` turns with
/// the config that results. `audience`, if there is one, hears the rehearsal.
[[nodiscard]] Build soak_build(const SoakPlan& plan, int number, int turns, const StopFlag& stop,
                               Person* audience = nullptr);

}  // namespace ttt::evaluation
