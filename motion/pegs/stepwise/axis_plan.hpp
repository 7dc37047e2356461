#pragma once

#include "motion/pegs/stepwise/axis_tracker.hpp"

/// These functions work out one axis's part of a move.
namespace ttt::motion::pegs {

struct AxisPlan {
  hal::AxisMove move;
  /// The motor runs for at most this long, and is at rest this long after that.
  double longest_ms = 0;
  double settle_ms = 0;
  /// This is false if the move stops short on purpose, so that another must follow.
  bool arrives = true;
};

/// Plans the way to a position. The motor is timed from the last edge that comes soon enough, and slows down first if
/// it would otherwise brake for long. On an open rail, not even a missed peg takes the carriage over the end.
[[nodiscard]] AxisPlan plan_travel(const AxisTracker& axis, double target_mm);

/// Plans the way to the home end stop from any of the zones up to `furthest_zone`. The motor stops once it has met no
/// edge for `patience` times the longest gap.
[[nodiscard]] AxisPlan plan_homing(const AxisTracker& axis, int furthest_zone, double patience);

/// Plans a slow move from near the neutral place towards the middle of the rail, as far as the first edge.
[[nodiscard]] AxisPlan plan_first_edge(const AxisTracker& axis);

}  // namespace ttt::motion::pegs
