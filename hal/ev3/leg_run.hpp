#pragma once

#include <vector>

#include "hal/ev3/leg_program.hpp"

namespace ttt::hal::ev3 {

/// The host's side of one leg: it writes the commands, and makes a report of their replies.
class LegRun {
 public:
  /// `number` tells this leg's state on the brick from that of the legs just before it.
  LegRun(const Leg& leg, unsigned number);

  /// First the opening command, then slices for as long as they are asked for.
  [[nodiscard]] Command next_command();
  /// Takes the reply to each command in turn. Returns false if it is not what this leg can have left there.
  [[nodiscard]] bool take(const Reply& reply);

  [[nodiscard]] bool over() const { return over_; }
  /// As of the last reply.
  [[nodiscard]] const LegReport& report() const { return report_; }
  /// The light sensor gave no value for a look.
  [[nodiscard]] bool blind() const { return blind_; }

 private:
  [[nodiscard]] AxisReport axis_report(const Reply& reply, Motor motor) const;
  void take_look(const Reply& reply);

  Leg leg_;
  std::vector<Task> tasks_;
  int first_baton_;
  int sent_ = 0;
  int taken_ = 0;
  int tasks_loaded_ = 0;
  bool over_ = false;
  bool blind_ = false;
  LegReport report_;
};

}  // namespace ttt::hal::ev3
