#include "hal/core/axis_mover.hpp"

namespace ttt {
namespace hal {

void AxisMover::start(const AxisMove& move) {
  move_ = move;
  trace_ = AxisTrace();
  elapsed_ms_ = 0;
  enter(move.power_percent == 0 ? Phase::kBraked : move.pulses > 0 ? Phase::kPulsing : Phase::kCounting);
  advance();
}

void AxisMover::enter(Phase phase) {
  phase_ = phase;
  phase_ms_ = 0;
}

void AxisMover::tick(bool contact, uint8_t hold_off_ms) {
  skip(1);
  watch(contact, hold_off_ms);
  advance();
}

uint16_t AxisMover::ms_to_next_act(bool contact) const {
  if (contact != level_) return 1;
  if (braked()) return kNoTimer;
  return phase_ms_ < phase_length_ms() ? ms_until(phase_length_ms(), phase_ms_) : 1;
}

void AxisMover::skip(uint16_t skipped_ms) {
  count_up(elapsed_ms_, skipped_ms);
  count_up(phase_ms_, skipped_ms);
  count_up(since_edge_ms_, skipped_ms);
}

uint16_t AxisMover::phase_length_ms() const {
  if (phase_ == Phase::kCounting) return move_.limit_ms;
  return phase_ == Phase::kSlow ? move_.slow_ms : phase_ == Phase::kResting ? move_.rest_ms : move_.run_on_ms;
}

void AxisMover::watch(bool contact, uint8_t hold_off_ms) {
  if (contact == level_) return;
  if (since_edge_ms_ >= hold_off_ms) {
    level_ = contact;
    since_edge_ms_ = 0;
    count_edge();
  } else if (since_edge_ms_ >= trace_.bounce_ms) {
    trace_.bounce_ms = static_cast<uint8_t>(since_edge_ms_ + 1);
  }
}

void AxisMover::count_edge() {
  if (trace_.edges < UINT8_MAX) ++trace_.edges;
  if (move_.power_percent == 0) return;
  if (trace_.edges == 1) trace_.first_ms = elapsed_ms_;
  trace_.last_ms = elapsed_ms_;
  if (move_.edges != kUntilEndStop) {
    if (trace_.edges == move_.edges) trace_.counted_ms = elapsed_ms_;
  } else if (move_.pulses == 0) {
    phase_ms_ = 0;
  }
}

void AxisMover::advance() {
  if (phase_ == Phase::kCounting) {
    if (move_.edges != kUntilEndStop && trace_.edges >= move_.edges) {
      enter(Phase::kRunningOn);
    } else if (phase_ms_ >= move_.limit_ms) {
      brake();
    }
  }
  if (phase_ == Phase::kRunningOn && phase_ms_ >= move_.run_on_ms) enter(Phase::kSlow);
  if (phase_ == Phase::kSlow && phase_ms_ >= move_.slow_ms) brake();
  if (phase_ == Phase::kPulsing && phase_ms_ >= move_.run_on_ms) enter(Phase::kResting);
  if (phase_ == Phase::kResting && phase_ms_ >= move_.rest_ms)
    enter(--move_.pulses > 0 ? Phase::kPulsing : Phase::kBraked);
}

int8_t AxisMover::output() const {
  if (phase_ == Phase::kBraked || phase_ == Phase::kResting) return 0;
  if (phase_ != Phase::kSlow) return move_.power_percent;
  return static_cast<int8_t>(move_.power_percent < 0 ? -move_.slow_percent : move_.slow_percent);
}

AxisTrace AxisMover::trace() const {
  AxisTrace trace = trace_;
  trace.pressed = level_;
  return trace;
}

}  // namespace hal
}  // namespace ttt
