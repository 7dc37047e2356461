#include "motion/counting/faults.hpp"

#include <fmt/core.h>

#include "hal/device.hpp"
#include "motion/error_codes.hpp"
#include "motion/head/findings.hpp"

namespace ttt::motion::counting {

Error never_stalled(hal::Motor axis) {
  return fault(
      codes::kNoEndStop,
      fmt::format("The {} motor turned further than its whole travel, and no end stop held it.", hal::axis_name(axis)),
      fmt::format("Refit or tighten its belt, then press Run again. If the belt slips only at the end stop, lower "
                  "{}.homing_power_percent.",
                  head::section_of(axis)));
}

Error stalled_on_the_way(hal::Motor axis) {
  return fault(codes::kAxisStalled,
               fmt::format("The {} motor stalled on its way; it has stopped and lost its place.", hal::axis_name(axis)),
               "Look for a jam, and check the motor's cable and the battery, then press Run again. If the axis met "
               "its end stop, run `ttt setup`.");
}

Error cannot_settle(hal::Motor axis, double off_mm) {
  return fault(
      codes::kAxisOvershoots,
      fmt::format("The {} axis could not be brought nearer to its place than {:.0f} mm.", hal::axis_name(axis), off_mm),
      fmt::format("Raise {0}.coast_ms, or lower {0}.power_percent.", head::section_of(axis)));
}

}  // namespace ttt::motion::counting
