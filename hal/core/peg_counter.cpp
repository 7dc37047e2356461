#include "hal/core/peg_counter.hpp"

namespace ttt {
namespace hal {

void PegCounter::reset(int8_t slid) {
  goal_ = Goal::kNone;
  driving_ = false;
  offset_ = int16_t{slid};
  since_change_ms_ = UINT16_MAX;
  homing_edges_ = 0;
  times_ = PegTimes();
}

void PegCounter::aim(int8_t pegs) {
  if (pegs == 0) return;
  start_peg_ = static_cast<int16_t>(-2 * pegs);
  offset_ = static_cast<int16_t>(offset_ + start_peg_);
  goal_ = Goal::kTravel;
}

void PegCounter::home(int8_t peg, uint16_t quiet_ms) {
  if (peg < 0) return;
  start_peg_ = static_cast<int16_t>(-2 * peg);
  quiet_ms_ = quiet_ms;
  goal_ = Goal::kHome;
}

void PegCounter::brake() {
  if (driving_) since_change_ms_ = 0;
  driving_ = false;
  goal_ = Goal::kNone;
}

void PegCounter::start(bool rolling_only, const Tuning& tuning) {
  if (driving_ || goal_ == Goal::kNone) return;
  const int8_t wanted = goal_ == Goal::kHome || start_peg_ > 0 ? -1 : 1;
  const bool rolling = since_change_ms_ == 0 && wanted == direction_;
  if ((wanted != direction_ && !at_rest(tuning)) || (rolling_only && !rolling)) return;
  driving_ = true;
  direction_ = wanted;
  since_change_ms_ = 0;
  since_press_ms_ = 0;
  lag_ms_ = rolling ? 0 : tuning.start_lag_ms;
}

PegCounter::Failure PegCounter::tick(bool contact, const Tuning& tuning) {
  count_up(since_change_ms_, 1);
  count_up(since_press_ms_, 1);
  if (switch_.sample(contact, tuning.debounce_ms)) {
    // Braking takes a carriage off its peg at most. One that goes on to the next is being pushed.
    if (at_rest(tuning) || (!driving_ && switch_.level())) return Failure::kPushed;
    count_edge();
  }
  if (!driving_) return Failure::kNone;
  if (goal_ == Goal::kTravel) return since_change_ms_ >= tuning.peg_timeout_ms ? Failure::kStalled : Failure::kNone;
  if (since_change_ms_ >= quiet_ms_) {
    homing_edges_ = static_cast<uint8_t>(offset_ < 0 ? -offset_ : 0);
    offset_ = static_cast<int16_t>(start_peg_ - 1);
    brake();
    // Against its end stop the carriage is at rest already, and only the motor has to slow down.
    since_change_ms_ = static_cast<uint16_t>(tuning.settle_ms - tuning.settle_ms / 4);
    goal_ = Goal::kTravel;
  }
  return Failure::kNone;
}

uint16_t PegCounter::ms_to_next_act(bool contact, const Tuning& tuning) const {
  const uint16_t edge_ms = switch_.samples_to_edge(contact, tuning.debounce_ms);
  if (!driving_) return sooner(edge_ms, ms_until(tuning.settle_ms, since_change_ms_));
  const uint16_t limit_ms = goal_ == Goal::kTravel ? tuning.peg_timeout_ms : quiet_ms_;
  // A look may begin in the tick after a start.
  if (since_change_ms_ == 0 || since_change_ms_ >= limit_ms) return 1;
  return sooner(edge_ms, ms_until(limit_ms, since_change_ms_));
}

void PegCounter::skip(bool contact, uint16_t skipped_ms) {
  count_up(since_change_ms_, skipped_ms);
  count_up(since_press_ms_, skipped_ms);
  switch_.skip(contact, skipped_ms);
}

void PegCounter::count_edge() {
  offset_ = static_cast<int16_t>(offset_ + direction_);
  if (!driving_) return;
  since_change_ms_ = 0;
  if (goal_ != Goal::kTravel) return;
  if (switch_.level()) time_press();
  if (offset_ * direction_ >= 0) brake();
}

void PegCounter::time_press() {
  if (offset_ == start_peg_) {
    if (since_press_ms_ > times_.regain_ms) times_.regain_ms = since_press_ms_;
  } else {
    const auto time = static_cast<uint16_t>(since_press_ms_ > lag_ms_ ? since_press_ms_ - lag_ms_ : 1);
    if (time > times_.longest_ms) times_.longest_ms = time;
    if (time < times_.shortest_ms || times_.shortest_ms == 0) times_.shortest_ms = time;
  }
  since_press_ms_ = 0;
  lag_ms_ = 0;
}

AxisReport PegCounter::report() const {
  AxisReport report;
  report.slid = static_cast<int8_t>(offset_ < INT8_MIN ? INT8_MIN : offset_ > INT8_MAX ? INT8_MAX : offset_);
  report.pressed = switch_.level();
  report.homing_edges = homing_edges_;
  report.times = times_;
  return report;
}

}  // namespace hal
}  // namespace ttt
