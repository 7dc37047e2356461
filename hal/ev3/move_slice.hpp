#pragma once

#include "hal/ev3/work_loop.hpp"

namespace ttt::hal::ev3::moves {

/// On average a pass sees an edge this late: half a pass, and a little for bounce.
constexpr int kEdgeDelayMs = 2;

// These variables hold the state of a move, beside those of slice_state.hpp and work_loop.hpp.

enum Phase : std::uint8_t { kCounting, kRunningOn, kSlow };

struct Axis {
  /// This has a meaning only while the motor has power.
  Variable phase;
  Variable pressed;
  Variable edges;
  /// The phase ends at this time.
  Variable due_ms;
  Variable held_until_ms;
  Variable first_ms;
  Variable counted_ms;
  Variable last_ms;
};

[[nodiscard]] consteval Axis axis(int index) {
  const int rest = 32 + 16 * index;
  return {.phase = global(k8, 4 + index),
          .pressed = global(k8, 6 + index),
          .edges = global(k16, 8 + 2 * index),
          .due_ms = global(k32, 20 + 4 * index),
          .held_until_ms = global(k32, rest),
          .first_ms = global(k32, rest + 4),
          .counted_ms = global(k32, rest + 8),
          .last_ms = global(k32, rest + 12)};
}
constexpr std::array<Axis, kAxisCount> kAxis{axis(kX), axis(kY)};

/// Returns a command that runs the move for up to kSliceMs, as MoveRunner would.
[[nodiscard]] Command slice_command(const Move& move, int sequence_number);

}  // namespace ttt::hal::ev3::moves
