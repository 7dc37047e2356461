#pragma once

// The host and the tasks on the brick agree on these: the tasks' numbers, the use of each variable, and how steps and
// reports are packed. Each exchange moves one variable and takes 105 ms, so they are packed tightly. No packed value
// needs more than 15 bits, which leaves the sign free as a flag and keeps the brick's arithmetic from overflowing.

#include <array>

#include "hal/core/leg.hpp"
#include "hal/rcx/protocol.hpp"

namespace ttt::hal::rcx {

/// The display shows this slot as program 5. The other four stay the owner's.
constexpr std::uint8_t kProgramSlot = 4;

enum Task : std::uint8_t {
  kRunTask = 0,  ///< The Run button starts it, when no task is running.
  kLegTask = 1,
  kClockTask = 2,
  kFinishTask = 3,
  kXTask = 4,
  kYTask = 5,
  kXSettlingTask = 6,
  kYSettlingTask = 7,
  kStrokeTask = 8,
  kIdentifyTask = 9,  ///< It is started to see whether the program is ours; other programs use 9 least.
};

/// This counts presses of Run.
constexpr Variable kPresses{0};
/// The host sets it to the first packed step, which also wipes out the last leg's status. During a leg it counts the
/// clock task's loops of two instructions, which time the pegs and show that the tasks are alive. Afterwards it is the
/// status, which is negative.
constexpr Variable kLoopCount{1};
/// A leg starts with kFirstDeadlineTicks here, and the host sends the true deadline once the head is on its way.
constexpr Variable kDeadlineTicks{2};
constexpr int kFirstDeadlineTicks = 13;
/// These form a ring of packed steps, in which the second step of a leg has the second slot. The host writes minus a
/// step. When the brick has begun it, it leaves there the result of the step before.
constexpr std::array<Variable, 3> kSlots{Variable{3}, Variable{4}, Variable{5}};

// Only the brick writes these, except that the host clears two of the identify task's answers.
constexpr Variable kSlotIndex{6};
constexpr Variable kEndStatus{7};
constexpr Variable kScratch{8};
/// The leg task takes and unpacks each step while the one before is running.
constexpr Variable kPackedStep{9};
constexpr std::array<Variable, kAxisCount> kNextCommands{Variable{10}, Variable{11}};
/// A look and a stroke never overlap, so they share a variable. No look leaves kPliersBusy there.
constexpr Variable kDarkSum{12};
constexpr Variable kPliersState = kDarkSum;
constexpr int kPliersIdle = 0;
constexpr int kPliersBusy = -1;
/// The result of a leg's last step stays here.
constexpr Variable kResult{13};

/// The identify task answers with the version of the program, the loops in kMeasuringTicks, and last the signature.
/// Every program of every release uses these same variables.
constexpr Variable kIdentifiedVersion{11};
constexpr Variable kIdentifiedSignature{12};
constexpr Variable kMeasuredLoops{13};
constexpr int kMeasuringTicks = 4;

struct AxisVariables {
  Variable command;    ///< It is one of the states below, or twice a travel's field, or kHomingUnit times a homing's.
  Variable to_go;      ///< It counts edges from the carriage to the peg aimed for, so it is minus `slid`.
  Variable direction;  ///< It is 1 away from home, -1 towards it, and 0 once the carriage is at rest.
  Variable pressed;
  Variable pressed_at;  ///< It holds kLoopCount at the last press, or after homing the count of edges.
  Variable time;        ///< It holds the last peg's time in loops, and at rest the axis's packed times.
  Variable shortest;
  Variable longest;
  Variable regain;
};

constexpr int kArrived = 0;
constexpr int kAtLastEdge = 1;
constexpr int kHomingUnit = 256;

[[nodiscard]] constexpr AxisVariables variables_of(Motor axis) {
  const auto own = [axis](int index) { return Variable{low(14 + 9 * axis + index)}; };
  return {own(0), own(1), own(2), own(3), own(4), own(5), own(6), own(7), own(8)};
}
static_assert(static_cast<int>(variables_of(kY).regain) == kVariableCount - 1);

// A packed step is its kind plus its arguments. Travel and home have a 6-bit field for each axis, and travel a look
// bit. A wait and a stroke have a time, in ticks of 10 ms.
constexpr int kPackedTravel = 0x0000;
constexpr int kPackedHome = 0x2000;  ///< It goes only as far as the end stop.
constexpr int kPackedWait = 0x4000;
constexpr int kPackedOpen = 0x5000;
constexpr int kPackedClose = 0x6000;
constexpr int kPackedEnd = 0x7000;
constexpr int kTicksMask = 0x0fff;
constexpr int kLookBit = 1;
constexpr std::array<int, kAxisCount> kFieldUnit{2, 128};
constexpr int kFieldMask = 63;
/// A field of 0 leaves its axis alone. Any other is kFieldOrigin plus pegs, or in homing the time without an edge
/// that shows the end stop.
constexpr int kFieldOrigin = 32;
constexpr int kMostPegsInField = 30;

/// The result of homing is X * kEdgeBase + Y, each being kEdgeBias plus the edges from its peg to the end stop.
constexpr int kEdgeBase = 128;
constexpr int kEdgeBias = 4;

/// The result of a look is (signal + kSignalBias) * kUnrestBase + unrest / kUnrestUnit, both clamped.
constexpr int kSignalBias = 24;
constexpr int kUnrestBase = 31;
constexpr int kUnrestUnit = 3;

/// An axis's packed times are longest * kTimeBase + shortest. It sets their sign bit once it has no more to drive in
/// the leg, so the host fetches them while the carriage is still braking. Nothing else makes `time` that low.
constexpr int kTimeBase = 180;
constexpr int kHighestFinalTimes = INT16_MIN + kTimeBase * kTimeBase - 1;

/// The usual status says that the leg is done, and holds the rest of the report. It is INT16_MIN plus four digits: the
/// `regain` of X and of Y to the first base, and then one more than the `to_go` of X and of Y to the second.
constexpr int kRegainBase = 60;
constexpr int kToGoBase = 3;
/// After a failure, or a regain that is too long for its digit, the status only says how the leg ended. The host then
/// reads the axes' variables one by one.
[[nodiscard]] constexpr int end_status(LegEnd end, Motor axis = kX) { return -1 - 2 * static_cast<int>(end) - axis; }

/// Peg times are in units of this many loops, so that those of a slow robot fit too.
[[nodiscard]] constexpr int loops_in_time_unit(const Tuning& tuning) { return 1 + tuning.peg_timeout_ms / 800; }

/// A homing's field is in units of this many timer ticks, so that it can hold the peg timeout.
[[nodiscard]] constexpr int ticks_in_quiet_unit(const Tuning& tuning) {
  return 1 + tuning.peg_timeout_ms / (kFieldMask * kTimerTickMs);
}

/// Returns the fewest whole ticks that last at least `time_ms`.
[[nodiscard]] constexpr int ticks_for(int time_ms, int tick_ms) {
  return time_ms <= 0 ? 0 : (time_ms + tick_ms - 1) / tick_ms;
}

}  // namespace ttt::hal::rcx
