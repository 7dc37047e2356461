#include "hal/ev3/slice_loop.hpp"

#include <algorithm>
#include <cstdlib>

#include "hal/ev3/wiring.hpp"

namespace ttt::hal::ev3 {
namespace {

/// A motor is started for the rest of the slice and this much more, which bridges any gap that is allowed.
constexpr int kMotorOverrunMs = kLongestGapMs + 8;

constexpr Variable kMotorRunMs = local(Type::k32, 8);
constexpr Variable kNextPassMs = local(Type::k32, 12);
/// This says why the leg or move ends, if it does. Before a pass gives a reason, it holds a switch's level.
constexpr Variable kReason = local(Type::k8, 27);
/// These hold the power that each motor was given in this slice. Each starts as -1, which no motor is given.
constexpr std::array<Variable, kMotorCount> kPowerSet{local(Type::k8, 28), local(Type::k8, 29), local(Type::k8, 30)};
constexpr Variable kAllPowersSet = local(Type::k32, 28);
constexpr int kNoPowerSet = -1;
constexpr int kLocalsSize = 32;

}  // namespace

Command SliceLoop::write(int sequence_number) {
  const Label pass = code_.label();
  const Label set_powers = code_.label();
  code_.jump_if(is_not(state::kSequenceNumber, sequence_number), slice_over_);
  code_.add(state::kSequenceNumber, state::kSequenceNumber, 1);
  code_.jump_if(is_not(state::kEnding, 0), slice_over_);
  code_.set(kAllPowersSet, kNoPowerSet);

  code_.place(pass);
  keep_time();
  write_pass();
  code_.jump(set_powers);

  // The end sets every power to 0, because a leg's slice has no room for a second copy of the code that brakes.
  code_.place(over_);
  code_.set(state::kEnding, kReason);
  code_.set(state::kAnythingActive, 0);

  code_.place(set_powers);
  for (const Motor motor : {kX, kY, kPliers}) give_power(motor);
  code_.emit(Op::kTimerReady, {kNextPassMs});
  code_.jump_if(is(state::kEnding, 0), pass);

  forget_run_button(code_, kReason);
  code_.place(slice_over_);
  return {.code = code_.code(), .globals = state::kSize, .locals = kLocalsSize};
}

void SliceLoop::end_if(const Condition& condition, LegEnd end, Motor axis) {
  code_.set(kReason, state::ending(end, axis));
  code_.jump_if(condition, over_);
}

void SliceLoop::read_sensor(int port, Variable to) {
  code_.emit(Op::kReadSi, {kLayer, port, kKeepType, kKeepMode, to});
}

// The brick's own counters of edges would count a long bounce too.
void SliceLoop::detect_edge(Motor axis, Variable pressed, Variable held_until_ms, int hold_off_ms, Label no_edge) {
  code_.jump_if(state::kNowMs < held_until_ms, no_edge);
  read_sensor(switch_port(axis), kReading);
  code_.set(kReason, kReading);
  code_.jump_if(is(kReason, pressed), no_edge);
  code_.set(pressed, kReason);
  code_.add(held_until_ms, state::kNowMs, hold_off_ms);
}

void SliceLoop::keep_time() {
  using state::kClockMs, state::kNowMs;
  code_.emit(Op::kTimerRead, {kSpanMs});
  code_.subtract(kMotorRunMs, kSliceMs + kMotorOverrunMs, kSpanMs);
  code_.jump_if(kMotorRunMs <= kMotorOverrunMs, slice_over_);

  // TIMER_READ starts again with each command, but the timer that TIMER_WAIT sets is on the brick's own clock.
  code_.emit(Op::kTimerWait, {kPassMs, kNextPassMs});
  code_.subtract(kSpanMs, kNextPassMs, kClockMs);
  code_.set(kClockMs, kNextPassMs);
  code_.when(kSpanMs > 0, [&] { code_.add(kNowMs, kNowMs, kSpanMs); });  // That clock can be set back.
  code_.when(kSpanMs > kLongestGapMs, [&] { end_if(is_not(state::kAnythingActive, 0), LegEnd::kInterrupted); });

  code_.subtract(kSpanMs, deadline_ms_, kNowMs);
  end_if(kSpanMs <= 0, LegEnd::kDeadline);
  code_.when(kSpanMs < kMotorRunMs, [&] { code_.set(kMotorRunMs, kSpanMs); });
}

// This passes a change of power on to the motor, which runs until just after the end of this slice.
void SliceLoop::give_power(Motor motor) {
  const Variable power = state::kPower[motor];
  const Label done = code_.label();
  code_.jump_if(is(power, kPowerSet[motor]), done);
  code_.set(kPowerSet[motor], power);
  if (motor != kPliers) {
    code_.when(is(power, 0), [&] {
      brake_motors(code_, motor_mask(motor));
      code_.jump(done);
    });
  }
  run_motors(code_, motor_mask(motor), power, kMotorRunMs);
  code_.place(done);
}

void begin_opening(Assembler& code, int light_mode) {
  constexpr Variable kUnwanted = global(Type::kFloat, 0);
  if (light_mode != kKeepMode) code.emit(Op::kReadySi, {kLayer, kLightPort, kKeepType, light_mode, 1, kUnwanted});
  for (int offset = 0; offset < state::kSize; offset += size_of(Type::k32)) code.set({Type::k32, true, offset}, 0);
}

Command end_opening(Assembler& code, int sequence_number) {
  code.emit(Op::kTimerWait, {0, state::kClockMs});
  code.set(state::kSequenceNumber, sequence_number);
  return {.code = code.code(), .globals = state::kSize};
}

int usable_power(int percent) { return std::clamp(percent, -1, 1) * std::clamp(std::abs(percent), 2, 100); }

void run_motors(Assembler& code, int mask, Operand power, Operand time_ms) {
  // A move that ended in a brake would hold its position under power, with no deadline, if the host died. With a
  // ramp-down of 0 it would also slow down about 80 ms before its time.
  constexpr int kRampDownMs = 1;
  code.emit(Op::kTimePower, {kLayer, mask, power, 0, time_ms, kRampDownMs, kCoast});
}

void brake_motors(Assembler& code, int mask) {
  // The stop shorts the terminals, but it would also pull the carriage back across the edge at which it braked. A move
  // at power 0 ends that position hold, and leaves the terminals as they are.
  constexpr int kShortedMs = 5000;
  code.emit(Op::kOutputStop, {kLayer, mask, kBrake});
  run_motors(code, mask, 0, kShortedMs);
}

void stop_motors(Assembler& code) {
  brake_motors(code, motor_mask(kX) | motor_mask(kY));
  code.emit(Op::kOutputStop, {kLayer, motor_mask(kPliers), kCoast});
}

void forget_run_button(Assembler& code, Variable scratch) {
  code.emit(Op::kClearChanges, {kLayer, kRunPort}).emit(Op::kButtonWasBumped, {kCentreButton, scratch});
}

}  // namespace ttt::hal::ev3
