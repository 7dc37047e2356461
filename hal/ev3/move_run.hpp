#pragma once

#include "hal/core/move.hpp"
#include "hal/ev3/sliced_run.hpp"

namespace ttt::hal::ev3 {

/// Writes the commands of one move, and makes a report of their replies.
class MoveRun final : public SlicedRun {
 public:
  MoveRun(const Move& move, unsigned number) : SlicedRun(number), move_(move) {}

  /// The report reflects the last reply that was taken.
  [[nodiscard]] const MoveReport& report() const { return report_; }
  [[nodiscard]] int light_mode() const override;
  [[nodiscard]] bool light_value_missing() const override { return light_value_missing_; }

 private:
  [[nodiscard]] Command opening(int sequence_number) const override;
  [[nodiscard]] Command slice(int sequence_number) const override;
  [[nodiscard]] bool take_state(const Reply& reply, LegEnd end, Motor axis) override;
  [[nodiscard]] AxisTrace trace(const Reply& reply, Motor motor) const;

  Move move_;
  bool light_value_missing_ = false;
  MoveReport report_;
};

}  // namespace ttt::hal::ev3
