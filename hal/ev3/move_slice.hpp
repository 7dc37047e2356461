#pragma once

#include "hal/core/move.hpp"
#include "hal/ev3/slice_loop.hpp"

namespace ttt::hal::ev3::moves {

using enum Type;

/// On average a pass sees an edge this late: half a pass, and a little for bounce.
constexpr int kEdgeDelayMs = 2;

// These variables hold the state of a move, beside those of slice_state.hpp.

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
/// This covers the powers of both axes.
constexpr Variable kAnyAxisPower = global(k16, 0);

constexpr Variable kStage = global(k8, 3);
enum Stage : std::uint8_t { kUnstarted, kTravelling, kSettling, kBefore, kWarming, kLit, kCooling, kLast };
/// A stage ends once this time has come and it has no samples left to take.
constexpr Variable kStageDueMs = global(k32, 12);
constexpr Variable kSamplesLeft = global(k16, 28);
// These are sums of readings in per cent. The first is the current one, which at the end is that after the lamp.
constexpr Variable kSum = global(kFloat, 64);
constexpr Variable kSumBefore = global(kFloat, 68);
constexpr Variable kSumLit = global(kFloat, 72);

[[nodiscard]] int lit_samples(const Move& move);
[[nodiscard]] int dark_samples(const Move& move);

/// Returns a command that runs the move for up to kSliceMs, as MoveRunner would.
[[nodiscard]] Command slice_command(const Move& move, int sequence_number);

}  // namespace ttt::hal::ev3::moves
