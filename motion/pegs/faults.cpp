#include "motion/pegs/faults.hpp"

#include <fmt/core.h>

#include "base/error_codes.hpp"
#include "hal/device.hpp"
#include "hal/error_codes.hpp"
#include "motion/pegs/error_codes.hpp"

namespace ttt::motion::pegs {

Error stalled(hal::Motor axis, bool pressed, bool met_pegs, std::string_view when, std::string_view if_slow) {
  const char* const name = hal::axis_name(axis);
  if (met_pegs) {
    return fault(
        codes::kPegTimeout, fmt::format("The {} axis met no peg {}; it has stopped and lost its place.", name, when),
        fmt::format("Look for a slipping belt or a jam, and check its touch sensor, then press Run again. If it "
                    "was only slow, {}.",
                    if_slow));
  }
  if (pressed) {
    return fault(codes::kSwitchStuck, fmt::format("The {} axis's switch stayed pressed while its motor ran.", name),
                 "Free the touch sensor; if the carriage did not move, refit its belt and check the motor's cable. "
                 "Then press Run again.");
  }
  return fault(codes::kNoPegs, fmt::format("The {} axis's switch was never pressed while its motor ran.", name),
               "Plug in the touch sensor and see that the pegs press it; if the carriage did not move, refit its belt "
               "and check the motor's cable. Then press Run again.");
}

Error pushed(hal::Motor axis) {
  return fault(
      codes::kAxisPushed,
      fmt::format("The {} axis's switch changed while it was at rest, so it has lost its place.", hal::axis_name(axis)),
      "Keep hands off the trolley and check the touch sensor's cable, then press Run again. If the "
      "carriage coasts for long, raise motion.settle_ms.");
}

Error unfinished_leg(const hal::Leg& leg, const hal::LegReport& report, bool met_pegs) {
  if (report.end == hal::LegEnd::kPushed) return pushed(report.axis);
  if (report.end != hal::LegEnd::kStalled) return cut_short(report.end, leg.deadline_ms);
  return stalled(report.axis, report.axes[report.axis].pressed, met_pegs,
                 fmt::format("for {} ms", leg.tuning.peg_timeout_ms), "raise motion.peg_timeout_ms");
}

Error miscounted(hal::Motor axis, std::string_view evidence) {
  const char* const name = hal::axis_name(axis);
  return fault(codes::kPegMiscount, fmt::format("The {} axis {}; it has stopped and lost its place.", name, evidence),
               fmt::format("Check that every peg presses its switch and that its belt grips, then press Run again. If "
                           "the robot is sound, correct {}.speed_mm_per_s or run `ttt setup`.",
                           section_of(axis)));
}

void require_pegs(const Machine& machine, Station station) {
  for (const hal::Motor axis : hal::kAxes) {
    const int peg = station.along(axis);
    if (peg >= 0 && peg < machine.axes[axis].peg_count()) continue;
    throw refusal(codes::kEndOfRail, fmt::format("The {} axis has no peg {}.", hal::axis_name(axis), peg),
                  "Jog the other way.");
  }
}

}  // namespace ttt::motion::pegs
