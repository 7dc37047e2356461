#include "hal/rcx/leg_monitor.hpp"

#include <algorithm>
#include <utility>

#include "hal/rcx/packing.hpp"

namespace ttt::hal::rcx {
namespace {

/// A variable stays as it is when a leg fails, so after this many empty polls of one the host reads the loop count.
constexpr int kPollsBetweenLoopCounts = 3;
/// The loop count also stands still for a few instructions at either end of a leg.
constexpr Milliseconds kLongestStandstill{200};
constexpr Milliseconds kDeadlineGrace{1000};

}  // namespace

LegMonitor::LegMonitor(Link& link, Clock& clock, const StopFlag& stop, const Leg& leg, double loop_ms)
    : link_(link),
      clock_(clock),
      stop_(stop),
      leg_(leg),
      unit_ms_(loop_ms * loops_in_time_unit(leg.tuning)),
      packed_steps_(pack_steps(leg, loop_ms)),
      times_to_collect_(axes_in_order_of_arrival(packed_steps_)) {}

LegReport LegMonitor::run() {
  const std::optional<int> status = follow();
  if (!status) return report_;
  if (unpack_end_status(*status, report_)) {
    for (const Motor axis : kAxes) read_axis(axis);
  } else if (unpack_usual_status(*status, unit_ms_, report_)) {
    while (!times_to_collect_.empty()) {
      if (!collect_times()) return {.end = LegEnd::kInterrupted};
    }
  } else {
    return {.end = LegEnd::kInterrupted};
  }
  for (bool begun = true; begun && must_collect() && collected_ < sent_;) begun = collect();
  if (report_.end == LegEnd::kDone && packed_steps_.size() > 1) {
    const int last = packed_steps_[packed_steps_.size() - 2];
    if (has_result(last)) unpack_result(last, link_.get(kResult), report_);
  }
  return report_;
}

std::optional<int> LegMonitor::follow() {
  const auto end_as = [&](LegEnd end) {
    report_.end = end;
    return std::nullopt;
  };
  int loop_count = packed_steps_[sent_++];
  link_.set(kLoopCount, loop_count);
  if (stop_.raised()) return end_as(LegEnd::kStopped);
  link_.ask({kStartTask, kLegTask});

  Milliseconds count_changed_at = clock_.now();
  const Milliseconds overdue = count_changed_at + Milliseconds(leg_.deadline_ms) + kDeadlineGrace;
  link_.set(kDeadlineTicks, deadline_ticks(leg_));
  for (int empty_polls = 0; !stop_.raised();) {
    const bool may_poll = empty_polls < kPollsBetweenLoopCounts;
    if (sent_ < std::min(packed_steps_.size(), collected_ + kSlots.size())) {
      link_.set(kSlots[sent_ % kSlots.size()], -packed_steps_[sent_]);
      ++sent_;
    } else if (may_poll && must_collect()) {
      empty_polls = collect() ? 0 : empty_polls + 1;
    } else if (may_poll && !times_to_collect_.empty() && clock_.now() <= overdue) {
      empty_polls = collect_times() ? 0 : empty_polls + 1;
    } else {
      // A reply may be a repeat of one that was lost, so it is only known to be newer than the question.
      const Milliseconds asked_at = clock_.now();
      const int before = std::exchange(loop_count, link_.get(kLoopCount));
      if (loop_count < 0) return loop_count;
      if (loop_count != before) count_changed_at = clock_.now();
      // Run, Prgm and On-Off all stop the tasks, and leave no other trace.
      if (asked_at - count_changed_at > kLongestStandstill) return end_as(LegEnd::kInterrupted);
      if (asked_at > overdue) return end_as(LegEnd::kDeadline);
      empty_polls = 0;
    }
  }
  return end_as(LegEnd::kStopped);
}

bool LegMonitor::must_collect() {
  if (sent_ < packed_steps_.size()) return true;
  const std::size_t end = packed_steps_.size() - 1;  // Nothing is left in the slot of kPackedEnd.
  while (collected_ < end && (collected_ == 0 || !has_result(packed_steps_[collected_ - 1]))) ++collected_;
  return collected_ < end;
}

bool LegMonitor::collect() {
  const int result = link_.get(kSlots[collected_ % kSlots.size()]);
  if (result < 0) return false;
  if (collected_ > 0) unpack_result(packed_steps_[collected_ - 1], result, report_);
  ++collected_;
  return true;
}

bool LegMonitor::collect_times() {
  const Motor axis = times_to_collect_.front();
  const int time = link_.get(variables_of(axis).time);
  if (time > kHighestFinalTimes) return std::exchange(last_time_, time) != time;
  unpack_times(time - INT16_MIN, unit_ms_, report_.axes[axis].times);
  times_to_collect_.erase(times_to_collect_.begin());
  return true;
}

void LegMonitor::read_axis(Motor axis) {
  const AxisVariables own = variables_of(axis);
  AxisReport& seen = report_.axes[axis];
  seen.slid = static_cast<std::int8_t>(std::clamp(-link_.get(own.to_go), INT8_MIN, INT8_MAX));
  seen.pressed = link_.get(own.pressed) != 0;
  if (std::ranges::none_of(packed_steps_, [&](int packed) { return drives(packed, axis); })) return;
  const int longest = link_.get(own.longest);
  unpack_times(longest * kTimeBase + link_.get(own.shortest), unit_ms_, seen.times);
  seen.times.regain_ms = unpack_regain(link_.get(own.regain), unit_ms_);
}

}  // namespace ttt::hal::rcx
