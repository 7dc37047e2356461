#include "sim/ev3/motor_port.hpp"

#include <algorithm>
#include <cmath>

namespace ttt::sim::ev3 {
namespace {

constexpr int kControlPeriodMs = 2;
/// The firmware adds this much duty to an unregulated power, to overcome the motor's friction.
constexpr double kLargeLeastDuty = 0.05;
constexpr double kMediumLeastDuty = 0.2;
/// It adds this much to a medium motor's regulated power, and nothing to a large motor's.
constexpr double kMediumLeastRegulatedDuty = 0.1;
/// A brake pushes back with this power for each degree of error, and has no damping.
constexpr double kHoldPercentPerDegree = 4;
/// A ramp keeps this share of its target, or one that is measured in degrees would never end.
constexpr double kLeastRampShare = 0.2;
/// Early braking aims at a crawl whenever the motor is too fast, until this little of the move is left.
constexpr int kLastStretch = 5;

}  // namespace

void MotorPort::set_target(int percent, bool regulated) {
  target_percent_ = std::clamp(percent, -100, 100);
  if (mode_ == Mode::kCoasting || mode_ == Mode::kHolding) target_regulated_ = regulated;
}

void MotorPort::start() {
  if (mode_ != Mode::kMoving) mode_ = Mode::kRunning;
}

void MotorPort::start(const Move& move) {
  mode_ = Mode::kMoving;
  move_ = move;
  move_.percent = std::clamp(move.percent, -100, 100);
  move_ms_ = 0;
  braking_early_ = false;
  error_sum_ = 0;
  last_error_ = 0;
  if (!move.regulated && move.up == 0 && move.run > 0) apply(move_.percent, false);
}

void MotorPort::stop(bool brake) {
  mode_ = brake ? Mode::kHolding : Mode::kCoasting;
  origin_count_ = encoder_.count();
  set_power(0, 0);
  floating_ = !brake;
}

void MotorPort::clear_degrees() {
  cleared_count_ = encoder_.count();
  readout_.degrees = 0;
}

void MotorPort::reset_steps() {
  origin_count_ = encoder_.count();
  readout_.step_degrees = 0;
}

Drive MotorPort::tick(double turned_degrees) {
  encoder_.tick(turned_degrees);
  control_due_ = !control_due_;
  if (control_due_) control();
  if (device_ == PortDevice::kNone) return {.floating = true};
  return {.power = duty_, .floating = floating_};
}

void MotorPort::control() {
  readout_ = {encoder_.count() - cleared_count_, encoder_.count() - origin_count_, encoder_.speed_percent()};
  if (mode_ == Mode::kRunning || (mode_ == Mode::kMoving && !move_.in_degrees)) origin_count_ = encoder_.count();
  if (mode_ == Mode::kRunning) apply(target_percent_, target_regulated_);
  if (mode_ == Mode::kMoving) continue_move();
  if (mode_ == Mode::kHolding) {
    set_power(kHoldPercentPerDegree * (origin_count_ - encoder_.count()), is_medium() ? kMediumLeastRegulatedDuty : 0);
  }
}

void MotorPort::continue_move() {
  move_ms_ += kControlPeriodMs;
  const int direction = move_.percent < 0 ? -1 : 1;
  const double done = move_.in_degrees ? direction * (static_cast<double>(encoder_.count()) - origin_count_) : move_ms_;
  const double left = move_.up + move_.run + move_.down - done;
  if (left <= 0) {
    const int goal_count = origin_count_ + direction * static_cast<int>(move_.up + move_.run + move_.down);
    stop(move_.brake);
    if (move_.in_degrees) origin_count_ = goal_count;
    return;
  }

  // A move that ends in a brake and has no ramp-down slows down early: by a millisecond for each per cent of speed.
  const int speed = direction * encoder_.speed_percent();
  const int lead = move_.in_degrees ? speed / (is_medium() ? 3 : 2) : speed;
  braking_early_ = braking_early_ || (move_.brake && move_.down == 0 && left <= lead);
  if (braking_early_) {
    regulate(direction * (left > kLastStretch && left < speed ? 1 : static_cast<int>(std::min(left, 100.0))));
    return;
  }

  double share = 1;
  if (move_.up > 0 && done < move_.up) share = done / move_.up;
  if (left < move_.down) share = left / move_.down;
  apply(move_.percent * std::max(share, kLeastRampShare), move_.regulated);
}

void MotorPort::apply(double percent, bool regulated) {
  if (regulated) {
    regulate(static_cast<int>(std::copysign(std::ceil(std::abs(percent)), percent)));
  } else {
    set_power(percent, is_medium() ? kMediumLeastDuty : kLargeLeastDuty);
  }
}

// The gains are the firmware's, in per cent of power for each per cent of speed. The regulator never reverses a motor.
void MotorPort::regulate(int target_percent) {
  const int error = target_percent - encoder_.speed_percent();
  error_sum_ = 0.9 * error_sum_ + error / (is_medium() ? 300.0 : 400.0);
  const double power = power_percent_ + (is_medium() ? 0.04 : 0.02) * error + error_sum_ + 0.8 * (error - last_error_);
  last_error_ = error;
  set_power(power * target_percent < 0 ? 0 : power, is_medium() ? kMediumLeastRegulatedDuty : 0);
}

void MotorPort::set_power(double percent, double least_duty) {
  power_percent_ = std::clamp(percent, -100.0, 100.0);
  duty_ = percent == 0 ? 0 : std::copysign(std::lerp(least_duty, 1.0, std::abs(power_percent_) / 100), percent);
  if (percent != 0) floating_ = false;
}

}  // namespace ttt::sim::ev3
