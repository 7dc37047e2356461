#include "motion/machine.hpp"

#include <cstdint>

namespace ttt::motion {

hal::Tuning Machine::tuning() const {
  hal::Tuning result;
  for (const hal::Motor axis : hal::kAxes) {
    result.reversed[axis] = axes[axis].reversed;
    result.power_percent[axis] = static_cast<std::uint8_t>(axes[axis].power_percent);
  }
  result.reversed[hal::kPliers] = pliers_reversed;
  result.power_percent[hal::kPliers] = static_cast<std::uint8_t>(pliers_power_percent);
  result.debounce_ms = static_cast<std::uint8_t>(debounce_ms);
  result.samples = static_cast<std::uint8_t>(samples);
  // A standing start costs spin_up_ms, and wins about half of that back: the axis rests past its peg's leading edge.
  result.start_lag_ms = static_cast<std::uint8_t>(spin_up_ms / 2);
  result.peg_timeout_ms = static_cast<std::uint16_t>(peg_timeout_ms);
  result.settle_ms = static_cast<std::uint16_t>(settle_ms);
  result.stroke_ms = static_cast<std::uint16_t>(stroke_ms);
  result.lamp_ms = static_cast<std::uint16_t>(lamp_ms);
  return result;
}

}  // namespace ttt::motion
