#include "hal/rcx/move_monitor.hpp"

#include <algorithm>
#include <utility>

namespace ttt::hal::rcx::moves {
namespace {

/// A result may never come, so after this many empty polls of one the host reads the clock.
constexpr int kPollsBetweenClocks = 2;
/// The clock also stands still while the tasks unpack the move, and while they pack its status.
constexpr Milliseconds kLongestPause{300};
constexpr Milliseconds kOverdueAfter{1000};

}  // namespace

Monitor::Monitor(Link& link, Clock& clock, const StopFlag& stop, const Move& move, const Packing& packing)
    : link_(link), clock_(clock), stop_(stop), move_(move), packing_(packing) {
  std::array<Motor, kAxisCount> axes{kX, kY};
  std::ranges::sort(axes, {}, [&](Motor axis) { return move.axes[axis].limit_ms; });
  std::vector<Variable> counted;
  for (const Motor axis : axes) {
    const AxisMove& own = move.axes[axis];
    if (own.power_percent == 0 || own.edges == 0) continue;
    if (own.edges > 1) awaited_.push_back(variables_of(axis).first);
    if (own.edges != kUntilEndStop) counted.push_back(variables_of(axis).counted);
  }
  awaited_.insert(awaited_.end(), counted.begin(), counted.end());
  if (move.work == Move::Work::kLook) awaited_.insert(awaited_.end(), {kSumBefore, kSumLit});
}

MoveReport Monitor::run() {
  const std::optional<int> status = follow();
  if (!status) return report_;
  const int counts = *status - INT16_MIN;
  for (const Motor axis : kAxes) {
    const int packed_count = axis == kX ? counts / kCountBase : counts % kCountBase;
    report_.axes[axis] = trace(axis, *status >= kDeadlineStatus ? link_.get(variables_of(axis).count) : packed_count);
  }
  if (*status == kDeadlineStatus) {
    report_.end = LegEnd::kDeadline;
  } else if (move_.work == Move::Work::kLook) {
    report_.before = packing_.brightness(kSumBefore, result(kSumBefore));
    report_.lit = packing_.brightness(kSumLit, result(kSumLit));
    report_.after = packing_.brightness(kSumAfter, result(kSumAfter));
  }
  return report_;
}

std::optional<int> Monitor::follow() {
  const auto end_as = [&](LegEnd end) {
    report_.end = end;
    return std::nullopt;
  };
  int ticks = packing_.order();
  link_.set(kClock, ticks);
  if (stop_.raised()) return end_as(LegEnd::kStopped);
  link_.ask({kStartTask, kMainTask});

  Milliseconds changed_at = clock_.now();
  const Milliseconds overdue = changed_at + Milliseconds(move_.deadline_ms) + kOverdueAfter;
  for (int empty_polls = 0; !stop_.raised();) {
    if (empty_polls < kPollsBetweenClocks && !awaited_.empty()) {
      empty_polls = collect() ? 0 : empty_polls + 1;
      continue;
    }
    // A reply may be a repeat of one that was lost, so it is only known to be newer than the question.
    const Milliseconds asked_at = clock_.now();
    const int before = std::exchange(ticks, link_.get(kClock));
    if (ticks < 0) return ticks;
    if (ticks != before) changed_at = clock_.now();
    // Run, Prgm and On-Off all stop the tasks, and leave no other trace.
    if (asked_at - changed_at > kLongestPause) return end_as(LegEnd::kInterrupted);
    if (asked_at > overdue) return end_as(LegEnd::kDeadline);
    empty_polls = 0;
  }
  return end_as(LegEnd::kStopped);
}

bool Monitor::collect() {
  const int value = link_.get(awaited_.front());
  if (value == kPending) return false;
  results_[awaited_.front()] = value;
  awaited_.erase(awaited_.begin());
  return true;
}

int Monitor::result(Variable variable) {
  if (!results_.contains(variable)) results_[variable] = link_.get(variable);
  return results_[variable];
}

AxisTrace Monitor::trace(Motor axis, int count) {
  const AxisVariables own = variables_of(axis);
  const AxisMove& move = move_.axes[axis];
  const int edges = std::clamp<int>(count / kCountStep, 0, UINT8_MAX);
  const int counted = move.edges == kUntilEndStop ? 0 : move.edges;
  const auto time_of = [&](int edge) -> std::uint16_t {
    if (move.power_percent == 0 || edge == 0 || edge > edges) return 0;
    const bool have_first = edge == 1 && (edges > 1 || results_.contains(own.first));
    return packing_.edge_ms(axis, edge, result(edge == counted ? own.counted : have_first ? own.first : own.last));
  };
  return {.edges = low(edges),
          .pressed = count % 2 != 0,
          .first_ms = time_of(1),
          .counted_ms = time_of(counted),
          .last_ms = time_of(edges)};
}

}  // namespace ttt::hal::rcx::moves
