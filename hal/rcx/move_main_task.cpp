#include "hal/rcx/move_tasks.hpp"

namespace ttt::hal::rcx::moves {
namespace {

/// A counter's level is this until it is ready.
constexpr int kNoLevel = 2;

class MainTask {
 public:
  Bytes assemble() {
    begin();
    watch_limits();
    settle();
    stroke();
    look();
    finish();
    return code_.finish();
  }

 private:
  using Label = Assembler::Label;

  void begin() {
    for (const Motor axis : kAxes) {
      code_.set(variables_of(axis).level, kNoLevel);
      code_.emit({kStartTask, kCounterTask[axis]});
    }
    code_.set(kSumBefore, kPending);
    code_.set(kSumLit, kPending);
    code_.set(kOrder, kClock);
    for (const Motor axis : kAxes) code_.wait_while(variables_of(axis).level, Is::kEqual, kNoLevel);
    code_.emit({kStartTask, kEvenClockTask});
    code_.wait_while(kClock, Is::kEqual, kOrder);
    code_.wait_while(kClock, Is::kAtMost, 1);  // The motors are on by then.
  }

  void watch_limits() {
    const Label again = code_.here();
    for (const Motor axis : kAxes) {
      const AxisVariables own = variables_of(axis);
      const Label in_time = code_.label();
      code_.jump_if(kClock, Is::kAtMost, own.limit, in_time);
      code_.jump_if(own.target, Is::kAtMost, -1, in_time);
      code_.jump_if(own.counted, Is::kNot, kPending, in_time);
      code_.emit(motor_off(axis));
      code_.place(in_time);
    }
    for (const Motor axis : kAxes) code_.jump_if({kMotorStatus, axis}, Is::kAtLeast, kOnStatus, again);
  }

  void unpack(Variable packed, int divisor) {
    code_.set(kScratch, packed);
    if (divisor > 1) code_.compute(kDivide, kScratch, divisor);
  }

  void unpack_order(int mask) {
    unpack(kOrder, 1);
    code_.compute(kAnd, kScratch, mask);
  }

  void settle() {
    unpack(kSetup, kPowerBase * kPowerBase);
    code_.wait(kScratch);
    code_.emit({kSetDirection, mask_of(kPliers)});
    unpack_order(1);
    code_.unless(kScratch, Is::kEqual, 0, [&] { code_.emit({kSetDirection, low(mask_of(kPliers) | kForward)}); });
    unpack_order(kWorkBase - 1);
    code_.jump_if(kScratch, Is::kEqual, kNoWork, finish_);
  }

  void stroke() {
    code_.unless(kScratch, Is::kAtLeast, kLook, [&] {
      unpack(kStrokeSetup, 1);
      set_power_from(code_, kPliers, kScratch);
      unpack(kStrokeSetup, kPowerBase);
      code_.emit(motor_on(kPliers));
      code_.wait(kScratch);
      code_.emit(motor_off(kPliers));
      code_.jump(finish_);
    });
  }

  /// All three sums are made in kSumAfter, by the same code.
  void look() {
    const Label sum = code_.label();
    const Label pause = code_.label();
    unpack(kLookSetup, 1);
    set_power_from(code_, kPliers, kScratch);

    code_.place(sum);
    code_.set(kSumAfter, kSumBias);
    unpack(kLookSetup, kPowerBase);
    code_.compute(kAnd, kScratch, kBurstBase - 1);
    code_.unless(kSumBefore, Is::kEqual, kPending,
                 [&] { code_.unless(kSumLit, Is::kNot, kPending, [&] { code_.add(kScratch, kScratch); }); });
    code_.repeat(kScratch, [&] {
      for (const Variable sample : kSamples) code_.set(sample, {kSensorRaw, kLightInput});
      for (const Variable sample : kSamples) code_.add(kSumAfter, sample);
    });
    code_.jump_if(kSumLit, Is::kNot, kPending, finish_);
    code_.unless(kSumBefore, Is::kNot, kPending, [&] {
      code_.set(kSumBefore, kSumAfter);
      unpack_order(kWorkBase - 1);
      code_.unless(kScratch, Is::kAtLeast, kOwnLightLook, [&] { code_.emit(motor_on(kPliers)); });
      code_.jump(pause);
    });
    code_.emit(motor_off(kPliers));
    code_.set(kSumLit, kSumAfter);
    code_.place(pause);
    unpack(kLookSetup, kPowerBase * kBurstBase);
    code_.wait(kScratch);
    code_.jump(sum);
  }

  void finish() {
    const Label leave_status = code_.label();
    code_.place(finish_);
    for (const Task task : {kEvenClockTask, kOddClockTask}) code_.emit({kStopTask, task});
    code_.set(kScratch, kLongCountStatus);
    for (const Motor axis : kAxes) code_.jump_if(variables_of(axis).count, Is::kAtLeast, kCountBase, leave_status);
    code_.set(kScratch, variables_of(kX).count);
    code_.compute(kMultiply, kScratch, kCountBase);
    code_.add(kScratch, variables_of(kY).count);
    code_.add(kScratch, INT16_MIN);
    code_.place(leave_status);
    // A button or a restart can stop the task anywhere, so the status comes after everything that it vouches for.
    for (const auto& [variable, value] : values_after_move()) code_.set(variable, value);
    code_.set(kClock, kScratch);
    code_.emit({kStopAllTasks});
  }

  Assembler code_;
  Label finish_ = code_.label();
};

}  // namespace

Bytes main_task() { return MainTask().assemble(); }

}  // namespace ttt::hal::rcx::moves
