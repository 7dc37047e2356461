#pragma once

#include <span>

#include "motion/pegs/stepwise/drive_model.hpp"

namespace ttt::motion::pegs {

/// One move of one axis. Each run of a series begins where the one before it ended.
struct TestRun {
  int direction = 1;
  /// The run began in this zone of the rail.
  int zone = 0;
  hal::AxisMove move;
  hal::AxisTrace trace;
  bool ends_series = false;
};

struct AxisFit {
  /// This has a list of pegs, and every figure of the drive.
  AxisConfig axis;
  /// This is where the last run ended.
  double head_mm = 0;
};

/// Finds the pegs, the speeds, the time constants and the backlash that best explain the times of the edges, by least
/// squares. Times give no lengths, so the distance from the first peg to the last stays that of `guess`, as do the ends
/// of a rail without stops. Each run must be at one of the guess's two powers.
[[nodiscard]] AxisFit fit_axis(const AxisConfig& guess, std::span<const TestRun> runs);

/// Returns the model of an axis whose figures have all been measured.
[[nodiscard]] DriveModel measured_drive(const AxisConfig& axis);

}  // namespace ttt::motion::pegs
