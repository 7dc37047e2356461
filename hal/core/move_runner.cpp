#include "hal/core/move_runner.hpp"

namespace ttt {
namespace hal {

void MoveRunner::start(const Move& move) {
  move_ = move;
  report_ = MoveReport();
  move_ms_ = 0;
  for (const Motor axis : kAxes) axes_[axis].start(AxisMove());
  enter(Phase::kStarting);
}

void MoveRunner::abort(LegEnd why) {
  if (!busy()) return;
  enter(Phase::kIdle);
  meter_.cancel();
  report_.end = why;
  for (const Motor axis : kAxes) {
    axes_[axis].brake();
    report_.axes[axis] = axes_[axis].trace();
  }
}

void MoveRunner::enter(Phase phase) {
  phase_ = phase;
  phase_ms_ = 0;
}

void MoveRunner::tick(const Inputs& inputs) {
  for (const Motor axis : kAxes) axes_[axis].tick(inputs.contact[axis], move_.hold_off_ms);
  if (!busy()) return;
  if (phase_ == Phase::kStarting) {
    for (const Motor axis : kAxes) axes_[axis].start(move_.axes[axis]);
    enter(Phase::kTravelling);
  } else {
    ++move_ms_;
    ++phase_ms_;
  }
  if (phase_ == Phase::kLooking) look(inputs.light);
  advance();
  if (move_ms_ >= move_.deadline_ms) abort(LegEnd::kDeadline);
}

uint16_t MoveRunner::ms_to_next_act(const Inputs& inputs) const {
  uint16_t next_ms = sooner(axes_[kX].ms_to_next_act(inputs.contact[kX]), axes_[kY].ms_to_next_act(inputs.contact[kY]));
  if (!busy()) return next_ms;
  if (phase_ == Phase::kStarting) return 1;
  if (phase_ == Phase::kSettling) next_ms = sooner(next_ms, ms_until(move_.settle_ms, phase_ms_));
  if (phase_ == Phase::kStroking) next_ms = sooner(next_ms, ms_until(move_.work_ms, phase_ms_));
  return sooner(sooner(next_ms, meter_.ms_to_next_act(move_.work_ms)), ms_until(move_.deadline_ms, move_ms_));
}

void MoveRunner::skip(uint16_t skipped_ms) {
  for (AxisMover& axis : axes_) axis.skip(skipped_ms);
  meter_.skip(skipped_ms);
  count_up(move_ms_, skipped_ms);
  count_up(phase_ms_, skipped_ms);
}

void MoveRunner::advance() {
  if (phase_ == Phase::kTravelling && axes_[kX].braked() && axes_[kY].braked()) enter(Phase::kSettling);
  if (phase_ == Phase::kSettling && phase_ms_ >= move_.settle_ms) begin_work();
  if (phase_ == Phase::kStroking && phase_ms_ >= move_.work_ms) abort(LegEnd::kDone);
}

void MoveRunner::begin_work() {
  if (move_.work == Move::Work::kLook) {
    meter_.begin(false);
    enter(Phase::kLooking);
  } else if (move_.work == Move::Work::kStroke) {
    enter(Phase::kStroking);
  } else {
    abort(LegEnd::kDone);
  }
}

void MoveRunner::look(uint16_t light) {
  const bool complete = meter_.tick(light, move_.samples, move_.work_ms);
  meter_.begin_lit_readings(move_.work_ms);
  if (!complete) return;
  meter_.write_means(report_);
  abort(LegEnd::kDone);
}

int8_t MoveRunner::output(Motor motor) const {
  if (motor != kPliers) return axes_[motor].output();
  return phase_ == Phase::kStroking || meter_.lamp_on() ? move_.pliers_percent : int8_t{0};
}

}  // namespace hal
}  // namespace ttt
