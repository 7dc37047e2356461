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
  kIdentifyTask = 9,  ///< It is started to see whether the program is ours; other programs use 9 least.
};

/// This counts presses of Run.
constexpr Variable kPresses{0};
/// The host sets it to the deadline, in timer ticks. During a leg it counts the clock task's loops of two instructions,
/// which time the pegs and show that the tasks are alive. Afterwards it is minus the status.
constexpr Variable kLoopCount{1};
/// A homing axis is at its end stop after this many timer ticks without an edge.
constexpr Variable kQuietTicks{2};
/// These form a ring of packed steps. The host writes minus a step; the brick takes it, and leaves the result of the
/// step before.
constexpr std::array<Variable, 3> kSlots{Variable{3}, Variable{4}, Variable{5}};

// Only the brick writes these, except that the host clears two of the identify task's answers. Between legs three of
// them carry answers.
constexpr Variable kSlotIndex{6};
constexpr Variable kDeadlineTicks{7};
constexpr Variable kEdgeTimeoutTicks{8};
constexpr Variable kEndCode{9};
constexpr Variable kScratch{10};
constexpr Variable kPackedStep{11};
constexpr Variable kDarkSum{12};
constexpr Variable kResult{13};

/// The identify task answers with the version of the program, the loops in kMeasuringTicks, and last the signature.
constexpr Variable kIdentifiedVersion = kPackedStep;
constexpr Variable kMeasuredLoops = kResult;
constexpr Variable kIdentifiedSignature = kDarkSum;
constexpr int kMeasuringTicks = 4;

struct AxisVariables {
  Variable command;    ///< It is twice a step's field while the axis drives, 1 while it settles and 0 at rest.
  Variable to_go;      ///< It counts edges from the carriage to the peg aimed for, so it is minus `slid`.
  Variable direction;  ///< It is 1 away from home, and -1 towards it.
  Variable pressed;
  Variable pressed_at;  ///< It holds kLoopCount at the last press.
  Variable time;        ///< It holds the last peg's time in loops, or after homing the count of edges.
  Variable shortest;
  Variable longest;
  Variable regain;
};

[[nodiscard]] constexpr AxisVariables variables_of(Motor axis) {
  const auto own = [axis](int index) { return Variable{low(14 + 9 * axis + index)}; };
  return {own(0), own(1), own(2), own(3), own(4), own(5), own(6), own(7), own(8)};
}
static_assert(static_cast<int>(variables_of(kY).regain) == kVariableCount - 1);

// A packed step is its kind plus its arguments. Travel and home have a 6-bit field for each axis, and travel a look
// bit.
constexpr int kPackedTravel = 0x0000;
constexpr int kPackedHome = 0x2000;  ///< It goes only as far as the end stop.
constexpr int kPackedWait = 0x4000;  ///< The time is added, in ticks of 10 ms.
constexpr int kPackedOpen = 0x5000;
constexpr int kPackedClose = 0x6000;
constexpr int kPackedEnd = 0x7000;
constexpr int kLookBit = 1;
constexpr std::array<int, kAxisCount> kFieldUnit{2, 128};
constexpr int kFieldMask = 63;
/// A field of 0 leaves its axis alone. Any but these two is kFieldOrigin plus pegs.
constexpr int kHomeField = 1;
constexpr int kFieldOrigin = 32;
constexpr int kMostPegsInField = 30;

/// The result of homing is X * kEdgeBase + Y, each being kEdgeBias plus the edges from its peg to the end stop.
constexpr int kEdgeBase = 128;
constexpr int kEdgeBias = 4;

/// The result of a look is (signal + kSignalBias) * kUnrestBase + unrest / kUnrestUnit, both clamped.
constexpr int kSignalBias = 24;
constexpr int kUnrestBase = 31;
constexpr int kUnrestUnit = 3;

/// The status has, from the top: end_code(), then for X and for Y two bits of `to_go` and one of the switch.
constexpr int kAxisStatusBase = 8;
[[nodiscard]] constexpr int end_code(LegEnd end, Motor axis = kX) { return 2 * (static_cast<int>(end) + 1) + axis; }

/// After a leg, each axis's kTimes is longest * kTimeBase + shortest, and kRegains is X * kTimeBase + Y.
constexpr int kTimeBase = 181;
constexpr std::array<Variable, kAxisCount> kTimes{variables_of(kX).time, variables_of(kY).time};
constexpr Variable kRegains = kResult;
/// Peg times are in units of this many loops, so that those of a slow robot fit too.
[[nodiscard]] constexpr int loops_in_time_unit(const Tuning& tuning) { return 1 + tuning.peg_timeout_ms / 800; }

/// Returns the fewest whole ticks that last at least `time_ms`.
[[nodiscard]] constexpr int ticks_for(int time_ms, int tick_ms) {
  return time_ms <= 0 ? 0 : (time_ms + tick_ms - 1) / tick_ms;
}

}  // namespace ttt::hal::rcx
