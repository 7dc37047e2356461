#pragma once

// The host and the program for moves agree on these. Setting a variable takes 105 ms, so figures that change together
// share one, and the driver sends only those that differ from what the brick has. Times are in ticks of 10 ms.

#include <array>
#include <map>

#include "hal/rcx/layout.hpp"

namespace ttt::hal::rcx::moves {

// The tasks for the Run button and for identifying the program have the same numbers as in the program for legs.
constexpr Task kMainTask{1};
constexpr Task kEvenClockTask{2};
constexpr Task kOddClockTask{3};
constexpr std::array<Task, kAxisCount> kCounterTask{Task{4}, Task{5}};
constexpr std::array<Task, kAxisCount> kThrottleTask{Task{6}, Task{7}};

/// The host sets it to the deadline, with a Work in its lowest bits. During a move it counts ticks, which also shows
/// that the tasks are alive. Afterwards it is the status, which is negative.
constexpr Variable kClock{1};
/// This keeps what the host put into kClock.
constexpr Variable kOrder{2};
/// A stroke's or a look's lowest bit is the direction of the pliers' motor.
enum Work : std::uint8_t { kNoWork = 0, kStroke = 2, kLook = 4, kOwnLightLook = 6, kWorkBase = 8 };

/// A power is sent as its eighths less one, which is below this.
constexpr int kPowerBase = 8;
/// This has, from the top: the time to settle, Y's power and X's.
constexpr Variable kSetup{3};
/// This has, from the top: the time of a stroke and its power.
constexpr Variable kStrokeSetup{4};
/// This has, from the top: the lamp's time, the bursts of dark readings, and the pliers' power.
constexpr Variable kLookSetup{5};
constexpr int kBurstBase = 8;
constexpr Variable kScratch{6};

/// A look leaves the sums of its raw readings here, each plus kSumBias. The first two are kPending until then.
constexpr Variable kSumBefore{11};
constexpr Variable kSumLit{12};
constexpr Variable kSumAfter{13};
constexpr int kSumBias = -32'000;
constexpr int kPending = INT16_MAX;

struct AxisVariables {
  /// Its sign is the direction, and it is 0 for an axis with no power. Its size is the time to run on, times
  /// kEdgeFieldBase, plus a field that is 0 to seek the end stop, and otherwise one more than the edges.
  Variable course;
  Variable limit;
  /// This is the time at the slow power, or kBrakeAtEdge.
  Variable slow;
  Variable slow_power;
  /// The edge that follows this value of `count` is the counted one. The counter adds its field to what is here, so the
  /// host puts here any edges that the field has no room for.
  Variable target;

  // Only the brick writes these.
  Variable run_on;
  /// It starts as the switch's level, and rises by kCountStep with each edge, so it is odd while the switch is pressed.
  Variable count;
  Variable level;
  // These hold kClock at an edge. The first two are kPending until it comes.
  Variable first;
  Variable counted;
  Variable last;
};
constexpr int kEdgeFieldBase = 32;
constexpr int kCountStep = 3;
constexpr int kBrakeAtEdge = -1;
/// With this target, a field of 1 leaves the target at kNoEdgeTarget, and one of 0 leaves it lower still.
constexpr int kUsualTarget = -2 * kCountStep;
constexpr int kNoEdgeTarget = -kCountStep;

[[nodiscard]] constexpr AxisVariables variables_of(Motor axis) {
  const auto own = [axis](int index) { return Variable{low(14 + 9 * axis + index)}; };
  return {Variable{low(7 + axis)},
          Variable{low(9 + axis)},
          own(0),
          own(1),
          own(2),
          own(3),
          own(4),
          own(5),
          own(6),
          own(7),
          own(8)};
}
static_assert(static_cast<int>(variables_of(kY).last) == kVariableCount - 1);

/// A look reads the light into each of these in turn, which makes a burst. Readings that follow one another so closely
/// span a period of the room's flicker, whereas a loop that added each at once would keep step with it.
inline constexpr std::array kSamples{variables_of(kX).run_on, variables_of(kY).run_on, variables_of(kX).limit,
                                     variables_of(kY).limit,  variables_of(kX).course, variables_of(kY).course};

/// The status of a move that is done is INT16_MIN + X * kCountBase + Y, of the two counts, if both are below that base.
constexpr int kCountBase = 181;
constexpr int kLongCountStatus = -1;
constexpr int kDeadlineStatus = -2;

/// The brick leaves these values after a move that is done, and after identifying the program.
[[nodiscard]] inline std::map<Variable, int> values_after_move() {
  std::map<Variable, int> values;
  for (const Motor axis : kAxes) {
    values.insert({{variables_of(axis).course, 0}, {variables_of(axis).target, kUsualTarget}});
  }
  return values;
}

}  // namespace ttt::hal::rcx::moves
