#pragma once

#include <cmath>
#include <cstdint>

#include "boards/grid/logic.hpp"

namespace ttt::boards {

/// Returns the width of the pulse that turns a servo to an angle.
[[nodiscard]] constexpr std::uint16_t pulse_us(int degrees) {
  return static_cast<std::uint16_t>(core::kShortestPulseUs +
                                    (core::kLongestPulseUs - core::kShortestPulseUs) * degrees / 180);
}

/// Returns whether a pulse turns a servo to within about two degrees of an angle.
[[nodiscard]] inline bool turns_servo_to(double width_us, int degrees) {
  constexpr double kSlackUs = 20;
  return std::abs(width_us - pulse_us(degrees)) < kSlackUs;
}

}  // namespace ttt::boards
