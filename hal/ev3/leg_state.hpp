#pragma once

// A running leg's state, which lives in the brick's global variables from one command to the next. Every reply
// carries all of it. The first 32 bytes hold what the code names most often, because they take one byte to name.

#include <array>

#include "hal/core/leg.hpp"
#include "hal/ev3/assembler.hpp"

namespace ttt::hal::ev3::state {

using enum Type;

struct Axis {
  Variable power;         ///< On the motor now.
  Variable wanted;        ///< The power that the task asks for, until the axis has arrived.
  Variable own_peg;       ///< The value of `beyond` at the peg that this travel began from.
  Variable heading;       ///< The power that the motor last had.
  Variable beyond;        ///< Edges past the peg aimed for, in the direction of `heading`.
  Variable changed_ms;    ///< When the motor started or braked, or met an edge while driving.
  Variable pressed;       ///< By the count.
  Variable homing_edges;  ///< The value of `beyond` at the end stop.
  Variable edges_seen;    ///< How many of the brick's own count have been dealt with.
  Variable timed_from_ms;
  Variable shortest_ms;
  Variable longest_ms;
  Variable regain_ms;
  Variable contact;  ///< The switch itself at the end of the command, 0 or 1.
};

[[nodiscard]] consteval Axis axis(int index) {
  const int rest = 32 + 24 * index;
  return {.power = global(k8, index),
          .wanted = global(k8, 4 + index),
          .own_peg = global(k8, 6 + index),
          .heading = global(k8, 12 + index),
          .beyond = global(k8, 14 + index),
          .changed_ms = global(k32, 20 + 4 * index),
          .pressed = global(k8, rest),
          .homing_edges = global(k8, rest + 1),
          .edges_seen = global(k16, rest + 2),
          .timed_from_ms = global(k32, rest + 4),
          .shortest_ms = global(k32, rest + 8),
          .longest_ms = global(k32, rest + 12),
          .regain_ms = global(k32, rest + 16),
          .contact = global(kFloat, rest + 20)};
}
constexpr std::array<Axis, kAxisCount> kAxis{axis(kX), axis(kY)};
/// What the shortest time starts as. The others start as its negative.
constexpr int kUntimed = 30000;

constexpr Variable kPliersPower = global(k8, 2);
constexpr Variable kMeter = global(k8, 3);
enum Meter : std::uint8_t { kIdle, kDarkBefore, kWarming, kLit, kCooling, kDarkAfter };

// The task in hand: a step of the leg, or half of a homing step.
constexpr Variable kTaskKind = global(k8, 8);
enum TaskKind : std::uint8_t { kTravel, kSeekEndStop, kTravelAndLook, kInPlace, kFinish };
constexpr Variable kStrokePower = global(k8, 9);
/// How long an axis may meet no edge, or how long a task in place lasts.
constexpr Variable kTaskTimeMs = global(k16, 10);
constexpr Variable kStage = global(k8, 28);
enum Stage : std::uint8_t { kUnloaded, kLoaded, kBegun };
constexpr Variable kTasksLoaded = global(k8, 29);

// Several of the above at once.
constexpr Variable kAnythingActive = global(k32, 0);  ///< The three powers and kMeter.
constexpr Variable kAnyWanted = global(k16, 4);       ///< Both `wanted`.
constexpr Variable kAims = global(k32, 4);            ///< Both `wanted`, then both `own_peg`.
constexpr Variable kTask = global(k32, 8);            ///< kTaskKind, kStrokePower and kTaskTimeMs.

/// Since the leg began.
constexpr Variable kNowMs = global(k32, 16);
/// The brick's own clock at kNowMs.
constexpr Variable kClockMs = global(k32, 80);
/// kTaskTimeMs in 32 bits; once a task in place has begun, when it ends.
constexpr Variable kLimitMs = global(k32, 84);
constexpr Variable kStrokeEndMs = global(k32, 88);
constexpr Variable kLampColdMs = global(k32, 92);

/// How many passes of the loop the meter's present phase has left.
constexpr Variable kPassesLeft = global(k16, 30);
// Sums of readings in per cent: of the look in hand, and of the last whole one.
constexpr Variable kSum = global(kFloat, 96);
constexpr Variable kSumBefore = global(kFloat, 100);
constexpr Variable kSumLit = global(kFloat, 104);
constexpr Variable kLookBefore = global(kFloat, 108);
constexpr Variable kLookLit = global(kFloat, 112);
constexpr Variable kLookAfter = global(kFloat, 116);
constexpr Variable kLooksDone = global(k8, 120);

/// 0 while the leg runs, and then ending().
constexpr Variable kEnding = global(k8, 121);
[[nodiscard]] constexpr int ending(LegEnd end, Motor axis = kX) {
  return 1 + kAxisCount * static_cast<int>(end) + axis;
}

/// Each command checks that the one before it left this, so a restart or a lost command shows. It is last, so that a
/// byte lost from a reply shows too.
constexpr Variable kBaton = global(k16, 122);
constexpr int kSize = 124;

}  // namespace ttt::hal::ev3::state
