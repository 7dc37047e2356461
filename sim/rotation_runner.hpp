#pragma once

#include <array>

#include "hal/core/move_runner.hpp"
#include "hal/rotation.hpp"

namespace ttt::sim {

/// Runs rotations for the built-in device.
class RotationRunner {
 public:
  using Counts = std::array<int, hal::kAxisCount>;

  void start(const hal::Rotation& rotation, Counts counts);
  /// Brakes everything and ends the rotation, if one is running.
  void abort(hal::LegEnd why);
  /// Call this once a millisecond while busy().
  void tick(Counts counts, const hal::Inputs& inputs);

  [[nodiscard]] bool busy() const { return phase_ != Phase::kIdle; }
  [[nodiscard]] bool reads_light() const { return work_.reads_light(); }
  /// Returns the power for a motor's terminals in per cent, negative for reverse. 0 is brake.
  [[nodiscard]] double output(hal::Motor motor) const;
  /// The report is complete once the rotation is over.
  [[nodiscard]] const hal::RotationReport& report() const { return report_; }

 private:
  enum class Phase { kIdle, kTurning, kWorking };
  struct Axis {
    bool running = false;
    double power = 0;
    double degrees_per_ms = 0;
    int furthest = 0;
    int still_ms = 0;
  };

  void steer(hal::Motor motor, int step);
  [[nodiscard]] bool stalled() const { return report_.axes[hal::kX].stalled || report_.axes[hal::kY].stalled; }

  hal::Rotation rotation_;
  hal::RotationReport report_;
  std::array<Axis, hal::kAxisCount> axes_{};
  hal::MoveRunner work_;
  Phase phase_ = Phase::kIdle;
  int elapsed_ms_ = 0;
};

}  // namespace ttt::sim
