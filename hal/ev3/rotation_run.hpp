#pragma once

#include "hal/ev3/sliced_run.hpp"
#include "hal/rotation.hpp"

namespace ttt::hal::ev3 {

/// Writes the commands of one rotation, and makes a report of their replies.
class RotationRun final : public SlicedRun {
 public:
  RotationRun(const Rotation& rotation, unsigned number) : SlicedRun(number), rotation_(rotation) {}

  /// The report reflects the last reply that was taken.
  [[nodiscard]] const RotationReport& report() const { return report_; }
  [[nodiscard]] int light_mode() const override;
  [[nodiscard]] bool light_value_missing() const override { return light_value_missing_; }

 private:
  [[nodiscard]] Command opening(int sequence_number) const override;
  [[nodiscard]] Command slice(int sequence_number) const override;
  [[nodiscard]] bool take_state(const Reply& reply, LegEnd end, Motor axis) override;

  Rotation rotation_;
  bool light_value_missing_ = false;
  RotationReport report_;
};

}  // namespace ttt::hal::ev3
