#pragma once

#include <vector>

#include "hal/ev3/leg_program.hpp"

namespace ttt::hal::ev3 {

/// The host's side of one leg: it writes the commands, and makes a report of their replies.
class LegRun {
 public:
  /// `number` tells this leg's state on the brick from that of the legs just before it.
  LegRun(const Leg& leg, unsigned number);

  /// Returns the opening command first, and then slices for as long as they are asked for.
  [[nodiscard]] Command next_command();
  /// Takes the reply to each command in turn. Returns false if it is not what this leg can have left there.
  [[nodiscard]] bool take(const Reply& reply);

  [[nodiscard]] bool over() const { return over_; }
  /// The report reflects the last reply that was taken.
  [[nodiscard]] const LegReport& report() const { return report_; }
  /// Returns whether the light sensor gave no value for a look.
  [[nodiscard]] bool light_value_missing() const { return light_value_missing_; }

 private:
  [[nodiscard]] AxisReport axis_report(const Reply& reply, Motor motor) const;
  void take_look(const Reply& reply);

  Leg leg_;
  std::vector<Task> tasks_;
  int first_sequence_number_;
  int sent_ = 0;
  int taken_ = 0;
  int tasks_loaded_ = 0;
  bool over_ = false;
  bool light_value_missing_ = false;
  LegReport report_;
};

}  // namespace ttt::hal::ev3
