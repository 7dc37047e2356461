#pragma once

// These variables hold the state of a leg, beside those of slice_state.hpp.

#include "hal/ev3/slice_state.hpp"

namespace ttt::hal::ev3::state {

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
  /// Whether the switch was pressed at its last edge.
  Variable pressed;
  /// The value that `edges_past_target` had at the end stop.
  Variable homing_edges;
  /// The switch is ignored until this time.
  Variable held_until_ms;
  Variable timed_from_ms;
  Variable shortest_ms;
  Variable longest_ms;
  Variable regain_ms;
};

[[nodiscard]] consteval Axis axis(int index) {
  const int rest = 32 + 24 * index;
  return {.power = kPower.at(static_cast<std::size_t>(index)),
          .wanted_power = global(k8, 4 + index),
          .start_peg_edges = global(k8, 6 + index),
          .last_power = global(k8, 12 + index),
          .edges_past_target = global(k8, 14 + index),
          .changed_ms = global(k32, 20 + 4 * index),
          .pressed = global(k8, rest),
          .homing_edges = global(k8, rest + 1),
          .held_until_ms = global(k32, rest + 20),
          .timed_from_ms = global(k32, rest + 4),
          .shortest_ms = global(k32, rest + 8),
          .longest_ms = global(k32, rest + 12),
          .regain_ms = global(k32, rest + 16)};
}
constexpr std::array<Axis, kAxisCount> kAxis{axis(kX), axis(kY)};
/// The shortest time starts as this value, and the other times start as its negative.
constexpr int kUntimed = 30000;

constexpr Variable kPliersPower = kPower[kPliers];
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
constexpr Variable kAnyWanted = global(k16, 4);    ///< This covers `wanted_power` of both axes.
constexpr Variable kAxisTargets = global(k32, 4);  ///< This covers both `wanted_power` and both `start_peg_edges`.
constexpr Variable kTask = global(k32, 8);         ///< This covers kTaskKind, kStrokePower and kTaskTimeMs.

/// This holds kTaskTimeMs in 32 bits. Once a task in place has begun, it holds the time at which that task ends.
constexpr Variable kLimitMs = global(k32, 84);
constexpr Variable kStrokeEndMs = global(k32, 88);
constexpr Variable kLampColdMs = global(k32, 92);

/// How many passes of the loop the meter's present phase has left.
constexpr Variable kPassesLeft = global(k16, 30);
// These are sums of readings in per cent. The first three belong to the current look, and the rest to the last one.
// With the sensor's own light there is only the last sum, of the lit readings.
constexpr Variable kSum = global(kFloat, 96);
constexpr Variable kSumBefore = global(kFloat, 100);
constexpr Variable kSumLit = global(kFloat, 104);
constexpr Variable kLookBefore = global(kFloat, 108);
constexpr Variable kLookLit = global(kFloat, 112);
constexpr Variable kLookAfter = global(kFloat, 116);
constexpr Variable kLooksDone = global(k8, 120);

}  // namespace ttt::hal::ev3::state
