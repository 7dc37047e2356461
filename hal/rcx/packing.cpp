#include "hal/rcx/packing.hpp"

#include <algorithm>
#include <cmath>

namespace ttt::hal::rcx {
namespace {

using Pegs = std::array<int, kAxisCount>;

/// This covers the time from the start of the leg task to the clearing of its timer, and from the timer's last tick to
/// the brakes.
constexpr int kDeadlineOverheadMs = 50;
constexpr int kWholeRange = 1023;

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

void add_homing(std::vector<int>& packed_steps, const Step& step) {
  int packed = kPackedHome;
  Pegs pegs{};
  std::array<bool, kAxisCount> homes{};
  for (const Motor axis : kAxes) {
    homes[axis] = step.pegs[axis] >= 0;
    if (!homes[axis]) continue;
    packed += kHomeField * kFieldUnit[axis];
    pegs[axis] = int{step.pegs[axis]};
  }
  if (packed != kPackedHome) packed_steps.push_back(packed);
  add_travel(packed_steps, pegs, homes, step.look);
}

void add_wait(std::vector<int>& packed_steps, int time_ms) {
  constexpr int kMostTicks = kPackedOpen - kPackedWait - 1;
  int ticks = ticks_for(time_ms, kWaitTickMs);
  for (; ticks > kMostTicks; ticks -= kMostTicks) packed_steps.push_back(kPackedWait + kMostTicks);
  packed_steps.push_back(kPackedWait + ticks);
}

std::span<const Step> steps_of(const Leg& leg) { return {leg.steps, std::min(leg.step_count, kMostSteps)}; }

bool homes(int packed) { return packed > kPackedHome && packed < kPackedWait; }

}  // namespace

std::vector<int> pack_steps(const Leg& leg) {
  std::vector<int> packed_steps;
  for (const Step& step : steps_of(leg)) {
    if (step.kind == Step::Kind::kHome) {
      add_homing(packed_steps, step);
    } else if (step.kind == Step::Kind::kTravel) {
      add_travel(packed_steps, {step.pegs[kX], step.pegs[kY]}, {}, step.look);
    } else if (step.kind == Step::Kind::kWait) {
      add_wait(packed_steps, step.time_ms);
    } else {
      packed_steps.push_back(step.kind == Step::Kind::kOpen ? kPackedOpen : kPackedClose);
      if (step.time_ms > leg.tuning.stroke_ms) add_wait(packed_steps, step.time_ms - leg.tuning.stroke_ms);
    }
  }
  packed_steps.push_back(kPackedEnd);
  return packed_steps;
}

std::optional<int> quiet_ticks(const Leg& leg) {
  std::optional<int> ticks;
  for (const Step& step : steps_of(leg)) {
    if (step.kind == Step::Kind::kHome) ticks = std::max(ticks.value_or(0), ticks_for(step.time_ms, kTimerTickMs));
  }
  return ticks;
}

int deadline_ticks(const Leg& leg) { return std::max((leg.deadline_ms - kDeadlineOverheadMs) / kTimerTickMs - 1, 0); }

bool drives(int packed, Motor axis) { return packed < kPackedWait && (packed / kFieldUnit[axis] & kFieldMask) != 0; }

bool has_result(int packed) { return homes(packed) || (packed < kPackedHome && (packed & kLookBit) != 0); }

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

bool unpack_status(int status, LegReport& report) {
  constexpr std::array<std::int8_t, 4> kSlidByBits{0, -1, 2, 1};
  for (const Motor axis : {kY, kX}) {
    report.axes[axis].pressed = status % 2 != 0;
    report.axes[axis].slid = kSlidByBits.at(static_cast<std::size_t>(status % kAxisStatusBase / 2));
    status /= kAxisStatusBase;
  }
  if (status < end_code(LegEnd::kDone) || status > end_code(LegEnd::kDeadline)) return false;
  report.end = static_cast<LegEnd>(status / 2 - 1);
  report.axis = kAxes[status % 2];
  return true;
}

PegTimes unpack_times(Motor axis, int times, int regains, double unit_ms) {
  const auto in_ms = [&](int units) {
    return static_cast<std::uint16_t>(std::clamp(std::round(units * unit_ms), 1.0, 1.0 * UINT16_MAX));
  };
  PegTimes result;
  if (times != kTimeBase - 1) {  // An axis that has timed no peg still has this starting value.
    result.shortest_ms = in_ms(times % kTimeBase);
    result.longest_ms = in_ms(times / kTimeBase);
  }
  const int regain = axis == kX ? regains / kTimeBase : regains % kTimeBase;
  if (regain != 0) result.regain_ms = in_ms(regain);
  return result;
}

}  // namespace ttt::hal::rcx
