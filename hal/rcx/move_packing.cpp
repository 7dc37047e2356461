#include "hal/rcx/move_packing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ttt::hal::rcx::moves {
namespace {

/// On average an edge reaches a task this late, through the brick's sampling and the contact's bounce.
constexpr double kSensingMs = 3;
/// A wait ends on a tick, and so on average half a tick early. A value of kClock stands for the middle of its tick.
constexpr double kHalfTickMs = kWaitTickMs / 2.0;

// These count the instructions between two events, as the tasks have them. Spinning on a test adds half of one.
constexpr double kClockStartToMotor = 2.5;
constexpr double kEdgeToNote = 1.5;
constexpr double kEdgeToWait = 2.5;
constexpr double kTickToFirstWait = 4.5;
constexpr double kTickToInstruction = 0.5;

/// The instructions around a wait for the settling or the lamp take at least this long, even if it ends a tick early.
constexpr int kAroundWaitMs = 10;
/// The brakes are on at most this long after the clock has passed the deadline.
constexpr int kDeadlineLagMs = 50;
constexpr int kMostRunOnTicks = INT16_MAX / kEdgeFieldBase;
/// The sum of the lit readings, which are twice as many, must fit a variable.
constexpr int kMostDarkBursts = 5;

int nearest_ticks(double time_ms) { return std::max(static_cast<int>(std::lround(time_ms / kWaitTickMs)), 0); }

/// Returns how far into a tick an instruction comes, on average, that is so many after an earlier tick.
double mean_into_tick_ms(double instructions, double instruction_ms) {
  constexpr std::array kSpread{-0.4, -0.2, 0.0, 0.2, 0.4};
  double sum_ms = 0;
  for (const double spread : kSpread) sum_ms += std::fmod((instructions + spread) * instruction_ms, kWaitTickMs);
  return sum_ms / kSpread.size();
}

int power_field(int percent) { return std::clamp((std::abs(percent) * kPowerBase + 50) / 100, 1, kPowerBase) - 1; }
int pack(int upper, int base, int lower) { return std::min(upper, INT16_MAX / base) * base + lower; }

}  // namespace

Packing::Packing(const Move& move, double loop_ms) : move_(move), instruction_ms_(loop_ms / 2) {
  const int powers = pack_axis(kX) + kPowerBase * pack_axis(kY);
  settings_[kSetup] = pack(ticks_for(move.settle_ms - kAroundWaitMs, kWaitTickMs), kPowerBase * kPowerBase, powers);
  pack_work();
}

// This returns the axis's power field. That of an idle axis is the likeliest one, so that kSetup seldom changes.
int Packing::pack_axis(Motor axis) {
  const AxisVariables own = variables_of(axis);
  AxisMove move = move_.axes[axis];
  settings_[own.target] = kUsualTarget;
  if (move.power_percent == 0) {
    settings_[own.course] = 0;
    return kPowerBase - 1;
  }
  if (move.slow_percent == 0) move.slow_ms = 0;

  int field = move.edges + 1;
  if (move.edges == kUntilEndStop) {
    field = 0;
    move.slow_percent = static_cast<std::uint8_t>(std::abs(move.power_percent));
    move.run_on_ms = std::min<std::uint16_t>(move.limit_ms, kMostRunOnTicks * kWaitTickMs);
    move.slow_ms = static_cast<std::uint16_t>(move.limit_ms - move.run_on_ms);
  } else if (move.edges > 0) {
    settings_[own.limit] = nearest_ticks(move.limit_ms + (kClockStartToMotor + kEdgeToNote) * instruction_ms_);
    settings_[own.target] += kCountStep * (field - field % kEdgeFieldBase);
    field %= kEdgeFieldBase;
  } else if (move.run_on_ms == 0 && move.slow_ms > 0) {
    move.power_percent = static_cast<std::int8_t>(move.power_percent < 0 ? -move.slow_percent : move.slow_percent);
    move.run_on_ms = std::exchange(move.slow_ms, std::uint16_t{0});
  }
  pack_timing(axis, move, field);
  return power_field(move.power_percent);
}

void Packing::pack_timing(Motor axis, const AxisMove& move, int field) {
  const AxisVariables own = variables_of(axis);
  const bool waits_for_edge = move.edges > 0 && move.edges != kUntilEndStop;
  const double waiting_from_ms = waits_for_edge ? kSensingMs + kEdgeToWait * instruction_ms_ : 0;
  // A wait that begins with the motor's start does so at a known time after a tick.
  const double into_tick_ms = waits_for_edge ? kHalfTickMs : mean_into_tick_ms(kTickToFirstWait, instruction_ms_);
  const double offset_ms = waiting_from_ms - into_tick_ms + kTickToInstruction * instruction_ms_;
  const double at_once_ms = waiting_from_ms + instruction_ms_;
  int run_on = std::clamp(nearest_ticks(move.run_on_ms - offset_ms), 1, kMostRunOnTicks);
  // With a field of 0, no time to run on would make the course that of an idle axis.
  if (2 * move.run_on_ms < at_once_ms + offset_ms + kWaitTickMs && field > 0) run_on = 0;
  settings_[own.course] = (move.power_percent < 0 ? -1 : 1) * pack(run_on, kEdgeFieldBase, field);

  int slow = waits_for_edge && move.run_on_ms == 0 ? kBrakeAtEdge : 0;
  if (move.slow_ms > 0) {
    const double skipped_ms = run_on == 0 ? 2 * instruction_ms_ : 0;
    slow = std::max(nearest_ticks(move.run_on_ms + move.slow_ms - offset_ms - skipped_ms) - run_on, 1);
    settings_[own.slow_power] = power_field(move.slow_percent);
  }
  settings_[own.slow] = slow;
}

void Packing::pack_work() {
  const int power = power_field(move_.pliers_percent);
  if (move_.work == Move::Work::kStroke) {
    settings_[kStrokeSetup] = pack(ticks_for(move_.work_ms, kWaitTickMs), kPowerBase, power);
  } else if (move_.work == Move::Work::kLook) {
    const int lamp_ticks = ticks_for(move_.work_ms - kAroundWaitMs, kWaitTickMs);
    settings_[kLookSetup] = pack(lamp_ticks, kPowerBase * kBurstBase, dark_bursts() * kPowerBase + power);
  }
}

int Packing::dark_bursts() const {
  return std::clamp(ticks_for(move_.samples, 2 * static_cast<int>(kSamples.size())), 1, kMostDarkBursts);
}

int Packing::order() const {
  const int direction = move_.pliers_percent > 0 ? 1 : 0;
  int work = kNoWork;
  if (move_.work == Move::Work::kStroke && move_.pliers_percent != 0) work = kStroke + direction;
  if (move_.work == Move::Work::kLook) work = move_.pliers_percent == 0 ? kOwnLightLook : kLook + direction;
  const int latest = (move_.deadline_ms - kDeadlineLagMs) / kWaitTickMs;
  return std::max((latest - work) / kWorkBase, 1) * kWorkBase + work;
}

std::uint16_t Packing::edge_ms(Motor axis, int edge, int ticks) const {
  // The counter starts the throttle before a motor that has no edge to wait for, and before it notes the counted edge.
  const int edges = move_.axes[axis].edges;
  const bool extra = edges == 0 || edges == kUntilEndStop || edge == edges;
  const double delay_ms = kSensingMs + (kClockStartToMotor + kEdgeToNote + (extra ? 1 : 0)) * instruction_ms_;
  return static_cast<std::uint16_t>(
      std::clamp<long>(std::lround(ticks * kWaitTickMs + kHalfTickMs - delay_ms), 1, UINT16_MAX));
}

std::int16_t Packing::brightness(Variable sum, int value) const {
  const double samples = static_cast<double>(kSamples.size()) * dark_bursts() * (sum == kSumLit ? 2 : 1);
  const double counts = std::clamp<double>(kDarkestRaw - (value - kSumBias) / samples, 0, kDarkestRaw);
  return static_cast<std::int16_t>(std::lround(counts * kPartsOfCount));
}

}  // namespace ttt::hal::rcx::moves
