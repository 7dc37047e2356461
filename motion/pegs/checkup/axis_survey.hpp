#pragma once

#include <optional>

#include "motion/pegs/checkup/axis_driver.hpp"
#include "motion/pegs/checkup/fit.hpp"

namespace ttt::motion::pegs {

/// What must be known of an axis before it can be run to and fro without harm.
struct RoughAxis {
  /// The count of its pegs, the outermost two, the direction and the highest power hold. So do the ends of an open
  /// rail. The slow speed may be off by a third.
  AxisConfig axis;
  /// The carriage rests in this zone. With end stops, it is against the home one.
  int zone = 0;
};

/// Counts the pegs from end stop to end stop. Without `span_mm`, the pegs are taken to be as far apart as configured.
/// Throws a fault that names what is wrong with the axis's motor, switch or pegs.
[[nodiscard]] RoughAxis count_pegs(AxisDriver& driver, const AxisConfig& configured, std::optional<double> span_mm);

/// Returns an axis with so many pegs, spread evenly over `span_mm`, whose slow power suits the speed that was seen at
/// `percent`.
[[nodiscard]] AxisConfig rough_axis(AxisConfig configured, int pegs, double span_mm, double mm_per_s, int percent);

/// Times every peg slowly, then runs to and fro at the highest power whose edges can be timed, and fits the result.
[[nodiscard]] AxisFit survey_axis(AxisDriver& driver, const RoughAxis& rough);

}  // namespace ttt::motion::pegs
