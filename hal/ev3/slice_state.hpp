#pragma once

// The state of a running leg or move lives in the brick's global variables from one command to the next. Every reply
// carries all of it. The first 32 bytes hold what the code names most often, because they take one byte to name. These
// variables are the ones that legs and moves have in common.

#include <array>

#include "hal/core/leg.hpp"
#include "hal/ev3/assembler.hpp"

namespace ttt::hal::ev3::state {

using enum Type;

/// These are the powers that are on the motors now.
constexpr std::array<Variable, kMotorCount> kPower{global(k8, 0), global(k8, 1), global(k8, 2)};
/// This covers the three powers and the byte after them, which is not 0 while something else must not be held up.
constexpr Variable kAnythingActive = global(k32, 0);

/// The time since the leg or move began.
constexpr Variable kNowMs = global(k32, 16);
/// What the brick's own clock read at kNowMs.
constexpr Variable kClockMs = global(k32, 80);

/// This is 0 while the leg or move runs, and then a value of ending().
constexpr Variable kEnding = global(k8, 121);
[[nodiscard]] constexpr int ending(LegEnd end, Motor axis = kX) {
  return 1 + kAxisCount * static_cast<int>(end) + axis;
}

/// Each command checks that the one before it stored this, so a restart or a lost command shows. It is last, so that
/// a byte lost from a reply shows too.
constexpr Variable kSequenceNumber = global(k16, 122);
constexpr int kSize = 124;

}  // namespace ttt::hal::ev3::state
