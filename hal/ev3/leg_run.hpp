#pragma once

#include <vector>

#include "hal/ev3/leg_program.hpp"
#include "hal/ev3/sliced_run.hpp"

namespace ttt::hal::ev3 {

/// Writes the commands of one leg, and makes a report of their replies.
class LegRun final : public SlicedRun {
 public:
  LegRun(const Leg& leg, unsigned number) : SlicedRun(number), leg_(leg), tasks_(tasks_of(leg)) {}

  /// The report reflects the last reply that was taken.
  [[nodiscard]] const LegReport& report() const { return report_; }
  [[nodiscard]] int light_mode() const override { return light_mode_of(leg_); }
  [[nodiscard]] bool light_value_missing() const override { return light_value_missing_; }

 private:
  [[nodiscard]] Command opening(int sequence_number) const override { return opening_command(leg_, sequence_number); }
  [[nodiscard]] Command slice(int sequence_number) const override;
  [[nodiscard]] bool take_state(const Reply& reply, LegEnd end, Motor axis) override;
  [[nodiscard]] AxisReport axis_report(const Reply& reply, Motor motor) const;
  void take_look(const Reply& reply);

  Leg leg_;
  std::vector<Task> tasks_;
  int tasks_loaded_ = 0;
  bool light_value_missing_ = false;
  LegReport report_;
};

}  // namespace ttt::hal::ev3
