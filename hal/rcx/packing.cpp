#include "hal/rcx/packing.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace ttt::hal::rcx {
namespace {

using Pegs = std::array<int, kAxisCount>;

/// This covers the time from the start of the leg task to the clearing of its timer, and from the timer's last tick to
/// the brakes.
constexpr int kDeadlineOverheadMs = 50;
constexpr int kWholeRange = 1023;
/// The instructions take at least this many loops from the end of a stroke's wait until an axis sets off.
constexpr int kLoopsToSetOff = 11;

/// `from_end_stop` sends an axis on to peg 0 even if it has no pegs to go.
void add_travel(std::vector<int>& packed_steps, Pegs pegs, std::array<bool, kAxisCount> from_end_stop, bool look) {
  for (bool more = true; more; from_end_stop = {}) {
    int packed = kPackedTravel;
    for (const Motor axis : kAxes) {
      const int part = std::clamp(pegs[axis], -kMostPegsInField, kMostPegsInField);
      if (part != 0 || from_end_stop[axis]) packed += (kFieldOrigin + part) * kFieldUnit[axis];
      pegs[axis] -= part;
    }
    more = pegs != Pegs{};
    if (look && !more) packed += kLookBit;
    if (packed != kPackedTravel) packed_steps.push_back(packed);
  }
}

void add_homing(std::vector<int>& packed_steps, const Step& step, const Tuning& tuning) {
  const int quiet = std::clamp(ticks_for(step.time_ms, kTimerTickMs * ticks_in_quiet_unit(tuning)), 1, kFieldMask);
  int packed = kPackedHome;
  Pegs pegs{};
  std::array<bool, kAxisCount> homes{};
  for (const Motor axis : kAxes) {
    homes[axis] = step.pegs[axis] >= 0;
    if (!homes[axis]) continue;
    packed += quiet * kFieldUnit[axis];
    pegs[axis] = int{step.pegs[axis]};
  }
  if (packed != kPackedHome) packed_steps.push_back(packed);
  add_travel(packed_steps, pegs, homes, step.look);
}

void add_wait(std::vector<int>& packed_steps, int time_ms) {
  int ticks = ticks_for(time_ms, kWaitTickMs);
  for (; ticks > kTicksMask; ticks -= kTicksMask) packed_steps.push_back(kPackedWait + kTicksMask);
  packed_steps.push_back(kPackedWait + ticks);
}

void add_stroke(std::vector<int>& packed_steps, const Step& step, int stroke_ms, double loop_ms) {
  const int wait_ms = std::min<int>(step.time_ms, stroke_ms) - static_cast<int>(kLoopsToSetOff * loop_ms);
  const int kind = step.kind == Step::Kind::kOpen ? kPackedOpen : kPackedClose;
  packed_steps.push_back(kind + std::min(ticks_for(wait_ms, kWaitTickMs), kTicksMask));
  if (step.time_ms > stroke_ms) add_wait(packed_steps, step.time_ms - stroke_ms);
}

std::span<const Step> steps_of(const Leg& leg) { return {leg.steps, std::min(leg.step_count, kMostSteps)}; }

bool homes(int packed) { return packed > kPackedHome && packed < kPackedWait; }

int field_of(int packed, Motor axis) { return packed < kPackedWait ? packed / kFieldUnit[axis] & kFieldMask : 0; }

std::uint16_t in_ms(int units, double unit_ms) {
  return static_cast<std::uint16_t>(std::clamp(std::round(units * unit_ms), 1.0, 1.0 * UINT16_MAX));
}

}  // namespace

std::vector<int> pack_steps(const Leg& leg, double loop_ms) {
  std::vector<int> packed_steps;
  for (const Step& step : steps_of(leg)) {
    if (step.kind == Step::Kind::kHome) {
      add_homing(packed_steps, step, leg.tuning);
    } else if (step.kind == Step::Kind::kTravel) {
      add_travel(packed_steps, {step.pegs[kX], step.pegs[kY]}, {}, step.look);
    } else if (step.kind == Step::Kind::kWait) {
      add_wait(packed_steps, step.time_ms);
    } else {
      add_stroke(packed_steps, step, leg.tuning.stroke_ms, loop_ms);
    }
  }
  packed_steps.push_back(kPackedEnd);
  // A deadline that is shorter than the first one has to be there before a motor starts, so an empty step goes ahead.
  if (deadline_ticks(leg) < kFirstDeadlineTicks) {
    packed_steps.insert(packed_steps.begin(), homes(packed_steps.front()) ? kPackedHome : kPackedTravel);
  }
  return packed_steps;
}

int deadline_ticks(const Leg& leg) { return std::max((leg.deadline_ms - kDeadlineOverheadMs) / kTimerTickMs - 1, 0); }

bool drives(int packed, Motor axis) { return field_of(packed, axis) != 0; }

bool has_result(int packed) { return homes(packed) || (packed < kPackedHome && (packed & kLookBit) != 0); }

std::vector<Motor> axes_in_order_of_arrival(const std::vector<int>& packed_steps) {
  std::vector<Motor> axes;
  for (const int packed : packed_steps) {
    const auto pegs = [&](Motor axis) { return std::abs(field_of(packed, axis) - kFieldOrigin); };
    for (const Motor axis : pegs(kX) <= pegs(kY) ? std::array{kX, kY} : std::array{kY, kX}) {
      if (!drives(packed, axis)) continue;
      std::erase(axes, axis);
      axes.push_back(axis);
    }
  }
  return axes;
}

void unpack_result(int packed, int result, LegReport& report) {
  if (homes(packed)) {
    const Pegs counts{result / kEdgeBase, result % kEdgeBase};
    for (const Motor axis : kAxes) {
      if (drives(packed, axis)) report.axes[axis].homing_edges = low(std::max(counts[axis] - kEdgeBias, 0));
    }
  } else if (has_result(packed) && report.look_count < kMostLooks) {
    // Unrest beyond the scale might be any size, and must not pass for less than it was.
    const int unrest = result % kUnrestBase;
    report.looks[report.look_count++] = {
        static_cast<std::int16_t>(result / kUnrestBase - kSignalBias),
        static_cast<std::int16_t>(unrest == kUnrestBase - 1 ? kWholeRange : unrest * kUnrestUnit + kUnrestUnit / 2)};
  }
}

bool unpack_usual_status(int status, double unit_ms, LegReport& report) {
  int digits = status - INT16_MIN;
  if (digits >= kRegainBase * kRegainBase * kToGoBase * kToGoBase) return false;
  for (const Motor axis : {kY, kX}) {
    report.axes[axis].slid = static_cast<std::int8_t>(1 - digits % kToGoBase);
    report.axes[axis].pressed = report.axes[axis].slid == 0;
    digits /= kToGoBase;
  }
  report.axes[kX].times.regain_ms = unpack_regain(digits / kRegainBase, unit_ms);
  report.axes[kY].times.regain_ms = unpack_regain(digits % kRegainBase, unit_ms);
  report.end = LegEnd::kDone;
  return true;
}

bool unpack_end_status(int status, LegReport& report) {
  if (status > end_status(LegEnd::kDone) || status < end_status(LegEnd::kDeadline)) return false;
  const int code = end_status(LegEnd::kDone) - status;
  report.end = static_cast<LegEnd>(code / 2);
  report.axis = kAxes[code % 2];
  return true;
}

void unpack_times(int packed_times, double unit_ms, PegTimes& times) {
  if (packed_times == kTimeBase - 1) return;  // An axis that has timed no peg still has this starting value.
  times.shortest_ms = in_ms(packed_times % kTimeBase, unit_ms);
  times.longest_ms = in_ms(packed_times / kTimeBase, unit_ms);
}

std::uint16_t unpack_regain(int regain, double unit_ms) { return regain == 0 ? 0 : in_ms(regain, unit_ms); }

}  // namespace ttt::hal::rcx
