#include "hal/rcx/leg_monitor.hpp"

#include <algorithm>
#include <utility>

#include "hal/rcx/packing.hpp"

namespace ttt::hal::rcx {
namespace {

/// A slot stays as it is when a leg fails, so after this many empty polls of one the host reads the loop count.
constexpr int kPollsBetweenLoopCounts = 3;
/// The loop count also stands still while the finish task packs its report.
constexpr Milliseconds kLongestStandstill{200};
constexpr Milliseconds kDeadlineGrace{1000};

}  // namespace

LegMonitor::LegMonitor(Link& link, Clock& clock, const StopFlag& stop, const Leg& leg)
    : link_(link), clock_(clock), stop_(stop), leg_(leg), packed_steps_(pack_steps(leg)) {}

LegReport LegMonitor::run(double loop_ms) {
  const std::optional<int> status = follow();
  if (!status) return report_;
  if (!unpack_status(*status, report_)) return {.end = LegEnd::kInterrupted};
  for (bool taken = true; taken && must_collect() && collected_ < sent_;) taken = collect();
  fetch_times(loop_ms * loops_in_time_unit(leg_.tuning));
  return report_;
}

std::optional<int> LegMonitor::follow() {
  const auto end_as = [&](LegEnd end) {
    report_.end = end;
    return std::nullopt;
  };
  int loop_count = deadline_ticks(leg_);
  link_.set(kLoopCount, loop_count);
  send_step();
  if (stop_.raised()) return end_as(LegEnd::kStopped);
  link_.ask({kStartTask, kLegTask});

  Milliseconds count_changed_at = clock_.now();
  const Milliseconds overdue = count_changed_at + Milliseconds(leg_.deadline_ms) + kDeadlineGrace;
  for (int empty_polls = 0; !stop_.raised();) {
    if (sent_ < std::min(packed_steps_.size(), collected_ + kSlots.size())) {
      send_step();
    } else if (empty_polls < kPollsBetweenLoopCounts && must_collect()) {
      empty_polls = collect() ? 0 : empty_polls + 1;
    } else {
      // A reply may be a repeat of one that was lost, so it is only known to be newer than the question.
      const Milliseconds asked_at = clock_.now();
      const int before = std::exchange(loop_count, link_.get(kLoopCount));
      if (loop_count < 0) return -loop_count;
      if (loop_count != before) count_changed_at = clock_.now();
      // Run, Prgm and On-Off all stop the tasks, and leave no other trace.
      if (asked_at - count_changed_at > kLongestStandstill) return end_as(LegEnd::kInterrupted);
      if (asked_at > overdue) return end_as(LegEnd::kDeadline);
      empty_polls = 0;
    }
  }
  return end_as(LegEnd::kStopped);
}

void LegMonitor::send_step() {
  link_.set(kSlots[sent_ % kSlots.size()], -packed_steps_[sent_]);
  ++sent_;
}

bool LegMonitor::must_collect() {
  if (sent_ < packed_steps_.size()) return true;
  while (collected_ < sent_ && (collected_ == 0 || !has_result(packed_steps_[collected_ - 1]))) ++collected_;
  return collected_ < sent_;
}

bool LegMonitor::collect() {
  const int result = link_.get(kSlots[collected_ % kSlots.size()]);
  if (result < 0) return false;
  if (collected_ > 0) unpack_result(packed_steps_[collected_ - 1], result, report_);
  ++collected_;
  return true;
}

void LegMonitor::fetch_times(double unit_ms) {
  std::optional<int> regains;
  for (const Motor axis : kAxes) {
    if (std::ranges::none_of(packed_steps_, [&](int packed) { return drives(packed, axis); })) continue;
    if (!regains) regains = link_.get(kRegains);
    report_.axes[axis].times = unpack_times(axis, link_.get(kTimes[axis]), *regains, unit_ms);
  }
}

}  // namespace ttt::hal::rcx
