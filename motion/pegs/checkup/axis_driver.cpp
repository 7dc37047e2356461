#include "motion/pegs/checkup/axis_driver.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "motion/pegs/error_codes.hpp"
#include "motion/pegs/faults.hpp"
#include "motion/pegs/stepwise/stepper.hpp"

namespace ttt::motion::pegs {

hal::AxisMove AxisDriver::move(int direction, int percent, int edges, double limit_ms) const {
  constexpr double kLongestLimitMs = 20'000;
  return {.power_percent = static_cast<std::int8_t>((reversed_ ? -direction : direction) * percent),
          .slow_percent = static_cast<std::uint8_t>(percent),
          .edges = static_cast<std::uint8_t>(edges),
          .limit_ms = move_ms(std::min(limit_ms, kLongestLimitMs))};
}

hal::AxisTrace AxisDriver::run(const hal::AxisMove& move) {
  // These suit a carriage that brakes four times as badly as the usual one, and one that is five times as slow.
  constexpr std::uint16_t kSettleMs = 600;
  constexpr double kLongestCrossingMs = 40'000;
  hal::Move whole{.settle_ms = kSettleMs};
  whole.axes[axis_] = move;
  const double crossing_ms = move.edges == hal::kUntilEndStop ? kLongestCrossingMs : 0;
  whole.deadline_ms = deadline_for(whole, crossing_ms + move.limit_ms + move.run_on_ms + move.slow_ms);
  const hal::MoveReport report = device_.move(whole);
  if (report.end != hal::LegEnd::kDone) throw cut_short(report.end, whole.deadline_ms);

  const hal::Motor other = axis_ == hal::kX ? hal::kY : hal::kX;
  if (report.axes[other].edges > 0) {
    throw fault(
        codes::kAxesCrossed,
        fmt::format("The {} switch changed while only the {} motor ran.", hal::axis_name(other), hal::axis_name(axis_)),
        "Exchange the cables of the two axes' motors, or those of their switches. If they are right, look for a "
        "loose contact.");
  }
  const hal::AxisTrace& trace = report.axes[axis_];
  met_pegs_ = met_pegs_ || trace.edges > 0;
  bounce_ms_ = std::max<int>(bounce_ms_, trace.bounce_ms);
  return trace;
}

Error AxisDriver::uneven(std::string_view evidence) const {
  return fault(
      codes::kPegsUneven, fmt::format("The {} axis {}.", hal::axis_name(axis_), evidence),
      "See that each of its pegs presses the switch and lets it go again, that none does so at an end stop, and "
      "that the belt grips.");
}

}  // namespace ttt::motion::pegs
