#pragma once

// This says where the robot's cables go. The brick's sensor ports 1 to 4 are numbered 0 to 3 here.

#include "hal/core/leg.hpp"

namespace ttt::hal::ev3 {

/// X is on port A, Y is on B, and the pliers and the lamp are on C.
[[nodiscard]] constexpr int motor_mask(Motor motor) { return 1 << motor; }
[[nodiscard]] constexpr int switch_port(Motor axis) { return axis; }
constexpr int kLightPort = 2;
constexpr int kRunPort = 3;

}  // namespace ttt::hal::ev3
