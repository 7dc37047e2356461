#include "hal/core/leg_runner.hpp"

namespace ttt {
namespace hal {

void LegRunner::start(const Leg& leg) {
  leg_ = leg;
  if (leg_.step_count > kMostSteps) leg_.step_count = kMostSteps;
  report_ = LegReport();
  busy_ = true;
  next_ = 0;
  begun_ = false;
  leg_ms_ = 0;
  const bool homes = leg_.step_count > 0 && leg_.steps[0].kind == Step::Kind::kHome;
  for (const Motor axis : kAxes) axes_[axis].reset(leg.slid[axis]);
  for (const Motor axis : kAxes) {
    if (homes || axes_[axis].count_fits_switch()) continue;
    report_.axis = axis;
    abort(LegEnd::kPushed);
    return;
  }
}

void LegRunner::abort(LegEnd why) {
  if (!busy_) return;
  busy_ = false;
  stroke_ = 0;
  pliers_busy_ms_ = 0;
  meter_.cancel();
  report_.end = why;
  for (const Motor axis : kAxes) {
    axes_[axis].brake();
    report_.axes[axis] = axes_[axis].report();
  }
}

void LegRunner::tick(const Inputs& inputs) {
  for (const Motor axis : kAxes) {
    const PegCounter::Failure failure = axes_[axis].tick(inputs.contact[axis], leg_.tuning);
    if (failure == PegCounter::Failure::kNone || !busy_) continue;
    report_.axis = axis;
    abort(failure == PegCounter::Failure::kStalled ? LegEnd::kStalled : LegEnd::kPushed);
  }
  if (!busy_) return;

  if (meter_.tick(inputs.light, leg_.tuning.samples, leg_.tuning.lamp_ms) && report_.look_count < kMostLooks) {
    report_.looks[report_.look_count++] = meter_.look();
  }
  if (pliers_busy_ms_ > 0) --pliers_busy_ms_;
  if (pliers_busy_ms_ == (stroke_ > 0 ? leg_.tuning.lamp_ms : 0)) stroke_ = 0;
  ++step_ms_;
  advance();
  if (++leg_ms_ >= leg_.deadline_ms) abort(LegEnd::kDeadline);
}

uint16_t LegRunner::ms_to_next_act(const Inputs& inputs) const {
  uint16_t next_ms = kNoTimer;
  for (const Motor axis : kAxes)
    next_ms = sooner(next_ms, axes_[axis].ms_to_next_act(inputs.contact[axis], leg_.tuning));
  if (!busy_) return next_ms;
  if (leg_ms_ == 0) return 1;

  next_ms = sooner(next_ms, meter_.ms_to_next_act(leg_.tuning.lamp_ms));
  next_ms = sooner(next_ms, sooner(ms_until(pliers_busy_ms_, leg_.tuning.lamp_ms), ms_until(pliers_busy_ms_, 0)));
  if (next_ < leg_.step_count) next_ms = sooner(next_ms, ms_until(leg_.steps[next_].time_ms, step_ms_));
  return sooner(next_ms, ms_until(leg_.deadline_ms, leg_ms_));
}

void LegRunner::skip(const Inputs& inputs, uint16_t skipped_ms) {
  for (const Motor axis : kAxes) axes_[axis].skip(inputs.contact[axis], skipped_ms);
  if (!busy_) return;
  meter_.skip(skipped_ms);
  if (pliers_busy_ms_ > 0) pliers_busy_ms_ = static_cast<uint16_t>(pliers_busy_ms_ - skipped_ms);
  count_up(step_ms_, skipped_ms);
  count_up(leg_ms_, skipped_ms);
}

void LegRunner::advance() {
  while (next_ < leg_.step_count && run(leg_.steps[next_])) {
    ++next_;
    begun_ = false;
  }
  // A motor draws most as it starts, and the battery's sag would dim the lamp.
  for (PegCounter& axis : axes_) axis.start(meter_.taking_lit_readings(), leg_.tuning);
  if (next_ == leg_.step_count && all_at_rest() && stroke_ == 0 && meter_.idle()) abort(LegEnd::kDone);
}

bool LegRunner::run(const Step& step) {
  return step.kind == Step::Kind::kHome || step.kind == Step::Kind::kTravel ? run_travel(step) : run_in_place(step);
}

bool LegRunner::run_travel(const Step& step) {
  if (!begun_) {
    begun_ = true;
    looking_ = false;
    for (const Motor axis : kAxes) {
      if (step.kind == Step::Kind::kTravel) {
        axes_[axis].aim(step.pegs[axis]);
      } else {
        axes_[axis].home(step.pegs[axis], step.time_ms);
      }
    }
  }
  const bool arrived = axes_[kX].arrived() && axes_[kY].arrived();
  if (!step.look) return arrived;
  if (!looking_ && pliers_free() && axes_[kX].within_one_edge() && axes_[kY].within_one_edge()) {
    meter_.begin(leg_.tuning.own_light);
    looking_ = true;
  }
  return looking_ && arrived && meter_.begin_lit_readings(leg_.tuning.lamp_ms);
}

bool LegRunner::run_in_place(const Step& step) {
  if (!begun_) {
    if (!all_at_rest() || !pliers_free()) return false;
    begun_ = true;
    step_ms_ = 0;
    if (step.kind != Step::Kind::kWait) {
      stroke_ = step.kind == Step::Kind::kOpen ? 1 : -1;
      pliers_busy_ms_ = static_cast<uint16_t>(leg_.tuning.stroke_ms + (stroke_ > 0 ? leg_.tuning.lamp_ms : 0));
    }
  }
  return step_ms_ >= step.time_ms;
}

bool LegRunner::pliers_free() const { return pliers_busy_ms_ == 0 && meter_.idle(); }

bool LegRunner::all_at_rest() const { return axes_[kX].at_rest(leg_.tuning) && axes_[kY].at_rest(leg_.tuning); }

int8_t LegRunner::output(Motor motor) const {
  const int8_t pliers = meter_.lamp_on() ? int8_t{1} : stroke_;
  const int8_t direction = motor == kPliers ? pliers : axes_[motor].drive();
  return static_cast<int8_t>(direction * (leg_.tuning.reversed[motor] ? -1 : 1) * leg_.tuning.power_percent[motor]);
}

}  // namespace hal
}  // namespace ttt
