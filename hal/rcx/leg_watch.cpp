#include "hal/rcx/leg_watch.hpp"

#include <algorithm>
#include <utility>

#include "hal/rcx/orders.hpp"

namespace ttt::hal::rcx {
namespace {

/// A slot stays as it is when a leg fails, so after this many vain looks at one the host looks at the beats.
constexpr int kPollsBetweenBeats = 3;
/// The beats also stand still while the finish task packs its report.
constexpr Milliseconds kLongestStandstill{200};
constexpr Milliseconds kDeadlineGrace{1000};

}  // namespace

LegWatch::LegWatch(Link& link, Clock& clock, const StopFlag& stop, const Leg& leg)
    : link_(link), clock_(clock), stop_(stop), leg_(leg), orders_(orders_for(leg)) {}

LegReport LegWatch::run(double beat_ms) {
  const std::optional<int> status = follow();
  if (!status) return report_;
  if (!unpack_status(*status, report_)) return {.end = LegEnd::kInterrupted};
  for (bool taken = true; taken && awaits_order() && collected_ < sent_;) taken = collect();
  fetch_times(beat_ms * beats_in_time_unit(leg_.tuning));
  return report_;
}

std::optional<int> LegWatch::follow() {
  const auto end_as = [&](LegEnd end) {
    report_.end = end;
    return std::nullopt;
  };
  int beats = deadline_ticks(leg_);
  link_.set(kBeats, beats);
  send_order();
  if (stop_.raised()) return end_as(LegEnd::kStopped);
  link_.ask({kStartTask, kLegTask});

  Milliseconds beats_seen_at = clock_.now();
  const Milliseconds overdue = beats_seen_at + Milliseconds(leg_.deadline_ms) + kDeadlineGrace;
  for (int vain_polls = 0; !stop_.raised();) {
    if (sent_ < std::min(orders_.size(), collected_ + kSlots.size())) {
      send_order();
    } else if (vain_polls < kPollsBetweenBeats && awaits_order()) {
      vain_polls = collect() ? 0 : vain_polls + 1;
    } else {
      // A reply may be a repeat of one that was lost, so it is only known to be newer than the question.
      const Milliseconds asked_at = clock_.now();
      const int before = std::exchange(beats, link_.get(kBeats));
      if (beats < 0) return -beats;
      if (beats != before) beats_seen_at = clock_.now();
      // Run, Prgm and On-Off all stop the tasks, and leave no other trace.
      if (asked_at - beats_seen_at > kLongestStandstill) return end_as(LegEnd::kInterrupted);
      if (asked_at > overdue) return end_as(LegEnd::kDeadline);
      vain_polls = 0;
    }
  }
  return end_as(LegEnd::kStopped);
}

void LegWatch::send_order() {
  link_.set(kSlots[sent_ % kSlots.size()], -orders_[sent_]);
  ++sent_;
}

bool LegWatch::awaits_order() {
  if (sent_ < orders_.size()) return true;
  while (collected_ < sent_ && (collected_ == 0 || !has_result(orders_[collected_ - 1]))) ++collected_;
  return collected_ < sent_;
}

bool LegWatch::collect() {
  const int result = link_.get(kSlots[collected_ % kSlots.size()]);
  if (result < 0) return false;
  if (collected_ > 0) unpack_result(orders_[collected_ - 1], result, report_);
  ++collected_;
  return true;
}

void LegWatch::fetch_times(double unit_ms) {
  std::optional<int> regains;
  for (const Motor axis : kAxes) {
    if (std::ranges::none_of(orders_, [&](int order) { return moves(order, axis); })) continue;
    if (!regains) regains = link_.get(kRegains);
    report_.axes[axis].times = unpack_times(axis, link_.get(kTimes[axis]), *regains, unit_ms);
  }
}

}  // namespace ttt::hal::rcx
