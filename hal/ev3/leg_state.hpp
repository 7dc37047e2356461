#pragma once

// A running leg's state lives in the brick's global variables from one command to the next. Every reply
// carries all of it. The first 32 bytes hold what the code names most often, because they take one byte to name.

#include <array>

#include "hal/core/leg.hpp"
#include "hal/ev3/assembler.hpp"

namespace ttt::hal::ev3::state {

using enum Type;

struct Axis {
  /// The power that is on the motor now.
  Variable power;
  /// The power that the task asks for. It becomes 0 when the axis has arrived.
  Variable wanted_power;
  /// The value that `edges_past_target` has at the peg from which this travel began.
  Variable start_peg_edges;
  /// The last power other than 0 that the motor had, which gives the direction of travel.
  Variable last_power;
  /// How many edges the carriage is past the peg that it aims for, in the direction of `last_power`.
  Variable edges_past_target;
  /// When the motor last started or braked, or met an edge while driving.
  Variable changed_ms;
  /// Whether the switch should be pressed, going by the count of edges.
  Variable pressed;
  /// The value that `edges_past_target` had at the end stop.
  Variable homing_edges;
  /// How many of the edges that the brick has counted have been dealt with.
  Variable edges_seen;
  Variable timed_from_ms;
  Variable shortest_ms;
  Variable longest_ms;
  Variable regain_ms;
  /// What the switch read at the end of the command, 0 or 1.
  Variable contact;
};

[[nodiscard]] consteval Axis axis(int index) {
  const int rest = 32 + 24 * index;
  return {.power = global(k8, index),
          .wanted_power = global(k8, 4 + index),
          .start_peg_edges = global(k8, 6 + index),
          .last_power = global(k8, 12 + index),
          .edges_past_target = global(k8, 14 + index),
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
/// The shortest time starts as this value, and the other times start as its negative.
constexpr int kUntimed = 30000;

constexpr Variable kPliersPower = global(k8, 2);
constexpr Variable kMeter = global(k8, 3);
enum Meter : std::uint8_t { kIdle, kDarkBefore, kWarming, kLit, kCooling, kDarkAfter };

// These describe the current task, which is a step of the leg, or half of a homing step.
constexpr Variable kTaskKind = global(k8, 8);
enum TaskKind : std::uint8_t { kTravel, kSeekEndStop, kTravelAndLook, kInPlace, kFinish };
constexpr Variable kStrokePower = global(k8, 9);
/// How long an axis may meet no edge, or how long a task in place lasts.
constexpr Variable kTaskTimeMs = global(k16, 10);
constexpr Variable kStage = global(k8, 28);
enum Stage : std::uint8_t { kUnloaded, kLoaded, kBegun };
constexpr Variable kTasksLoaded = global(k8, 29);

// Each of these covers several of the variables above, so that one instruction reads or writes them all.
constexpr Variable kAnythingActive = global(k32, 0);  ///< This covers the three powers and kMeter.
constexpr Variable kAnyWanted = global(k16, 4);       ///< This covers `wanted_power` of both axes.
constexpr Variable kAxisTargets = global(k32, 4);     ///< This covers both `wanted_power` and both `start_peg_edges`.
constexpr Variable kTask = global(k32, 8);            ///< This covers kTaskKind, kStrokePower and kTaskTimeMs.

/// The time since the leg began.
constexpr Variable kNowMs = global(k32, 16);
/// What the brick's own clock read at kNowMs.
constexpr Variable kClockMs = global(k32, 80);
/// This holds kTaskTimeMs in 32 bits. Once a task in place has begun, it holds the time at which that task ends.
constexpr Variable kLimitMs = global(k32, 84);
constexpr Variable kStrokeEndMs = global(k32, 88);
constexpr Variable kLampColdMs = global(k32, 92);

/// How many passes of the loop the meter's present phase has left.
constexpr Variable kPassesLeft = global(k16, 30);
// These are sums of readings in per cent. The first three belong to the current look, and the rest to the last one.
constexpr Variable kSum = global(kFloat, 96);
constexpr Variable kSumBefore = global(kFloat, 100);
constexpr Variable kSumLit = global(kFloat, 104);
constexpr Variable kLookBefore = global(kFloat, 108);
constexpr Variable kLookLit = global(kFloat, 112);
constexpr Variable kLookAfter = global(kFloat, 116);
constexpr Variable kLooksDone = global(k8, 120);

/// This is 0 while the leg runs, and then a value of ending().
constexpr Variable kEnding = global(k8, 121);
[[nodiscard]] constexpr int ending(LegEnd end, Motor axis = kX) {
  return 1 + kAxisCount * static_cast<int>(end) + axis;
}

/// Each command checks that the one before it stored this, so a restart or a lost command shows. It is last, so that
/// a byte lost from a reply shows too.
constexpr Variable kSequenceNumber = global(k16, 122);
constexpr int kSize = 124;

}  // namespace ttt::hal::ev3::state
