#pragma once

#include <optional>

#include "motion/pegs/checkup/bearings.hpp"
#include "motion/pegs/checkup/rail.hpp"

namespace ttt::motion::pegs {

/// Finds out how a plotter is built, and corrects `machine` as it goes.
class Survey {
 public:
  /// Where the robot is not as `machine` says, the finding has the verdict `on_difference`.
  Survey(const Inspection& inspection, Machine& machine, Verdict on_difference)
      : inspection_(inspection), checkup_(inspection.checkup), machine_(machine), on_difference_(on_difference) {}

  /// Checks each axis's switch, pegs and speed. Returns whether both axes can be driven.
  [[nodiscard]] bool measure_rails();
  /// Checks the lamp, and the direction of each of the three motors.
  void find_directions();

 private:
  void note_pegs(hal::Motor axis, const Rail& rail);
  void note_speed(hal::Motor axis, const Rail& rail);
  void check_lamp();
  [[nodiscard]] std::optional<bool> ask_about_pliers();
  [[nodiscard]] std::optional<bool> ask_about_axis(hal::Motor axis);
  /// `wrong` is nothing if neither the robot nor the person could tell.
  void note_direction(hal::Motor motor, std::optional<bool> wrong);
  void note_difference(std::string check, const ErrorCode& code, const std::string& cause, const std::string& setting);

  /// Returns a trolley for the machine as it is now believed to be. Reset trolley_ when that belief changes.
  [[nodiscard]] Trolley& trolley();

  Inspection inspection_;
  Checkup& checkup_;
  Machine& machine_;
  Verdict on_difference_;
  std::optional<Trolley> trolley_;
  bool lamp_seen_ = false;
};

}  // namespace ttt::motion::pegs
