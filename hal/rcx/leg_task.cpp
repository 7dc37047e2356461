#include <algorithm>

#include "hal/rcx/tasks.hpp"

namespace ttt::hal::rcx {
namespace {

/// kDark holds this while no look is waiting for its last readings.
constexpr int kNoLook = -1;
/// Going round a loop costs as much as a reading does, so each pass takes several.
constexpr int kSamplesInPass = 3;
/// The sum of the lit readings, which are twice as many, must fit a variable.
constexpr int kMostDarkPasses = 5;
/// The least that the instructions take from switching the lamp off to the next dark reading.
constexpr int kAfterLookMs = 25;
constexpr int kAfterStrokeMs = 50;

/// A look is taken at a standstill, but for its last dark readings: those wait until the next travel has begun. That
/// is why an order's result appears in the slot of the order after it.
class LegTask {
 public:
  explicit LegTask(const Tuning& tuning)
      : tuning_(tuning), dark_passes_(std::clamp(ticks_for(tuning.samples, 2 * kSamplesInPass), 1, kMostDarkPasses)) {}

  Bytes assemble() {
    begin_leg();
    take_order();
    code_.unless(kOrder, Is::kAtLeast, kWaitOrder, [&] { command_axes(); });
    code_.unless(kDark, Is::kEqual, kNoLook, [&] { finish_look(); });
    leave_result();
    code_.unless(kOrder, Is::kAtLeast, kWaitOrder, [&] { arrive(); });
    work_in_place();
    return code_.finish();
  }

 private:
  using Label = Assembler::Label;

  void begin_leg() {
    code_.emit({kStartTask, kClockTask});
    // The host fills these once the leg is under way. They may hold orders of a leg that was cut short.
    for (const Variable slot : std::span(kSlots).subspan(1)) code_.set(slot, 0);
    for (const Motor axis : kAxes) {
      code_.set(variables_of(axis).command, 0);
      code_.emit({kStartTask, task_of(axis)});
    }
    code_.emit(motor_power(kPliers, eighths_of(kPliers, tuning_)));
    code_.set(kSlotIndex, 0);
    code_.set(kResult, 0);
    code_.set(kDark, kNoLook);

    // Unless the leg begins by homing, each switch must be pressed exactly if its axis has not slid.
    code_.unless(kSlots[0], Is::kAtMost, -kWaitOrder,
                 [&] { code_.jump_if(kSlots[0], Is::kAtMost, -kHomeOrder, next_order_); });
    for (const Motor axis : kAxes) {
      code_.compute(kAbsolute, kScratch, variables_of(axis).to_go);
      code_.unless(kScratch, Is::kNot, switch_of(axis), [&] {
        code_.set(kEnd, end_code(LegEnd::kPushed, axis));
        code_.jump(finish_);
      });
    }
  }

  /// Firmware 1.0 has no arrays.
  template <typename Body>
  void with_current_slot(Body body) {
    for (std::size_t index = 0; index < kSlots.size(); ++index) {
      code_.unless(kSlotIndex, Is::kNot, static_cast<int>(index), [&] { body(kSlots[index]); });
    }
  }

  void take_order() {
    code_.place(next_order_);
    with_current_slot([&](Variable slot) {
      code_.wait_while(slot, Is::kAtLeast, 0);
      code_.compute(kAbsolute, kOrder, slot);
    });
  }

  void leave_result() {
    with_current_slot([&](Variable slot) { code_.set(slot, kResult); });
    code_.add(kSlotIndex, 1);
    code_.unless(kSlotIndex, Is::kNot, static_cast<int>(kSlots.size()), [&] { code_.set(kSlotIndex, 0); });
  }

  void command_axes() {
    code_.set(kPatienceTicks, ticks_for(tuning_.peg_timeout_ms, kTimerTickMs));
    code_.unless(kOrder, Is::kAtMost, kHomeOrder, [&] { code_.set(kPatienceTicks, kQuietTicks); });
    for (const Motor axis : kAxes) {
      code_.set(kScratch, kOrder);
      if (kFieldUnit[axis] != 2) code_.compute(kDivide, kScratch, kFieldUnit[axis] / 2);
      code_.compute(kAnd, kScratch, 2 * kFieldMask);
      code_.add(variables_of(axis).command, kScratch);
    }
  }

  void arrive() {
    for (const Motor axis : kAxes) code_.wait_while(variables_of(axis).command, Is::kAtLeast, 2);
    code_.unless(kOrder, Is::kAtMost, kHomeOrder, [&] {
      for (const Motor axis : kAxes) code_.compute(kAnd, variables_of(axis).time, kEdgeBase - 1);
      code_.set(kResult, variables_of(kX).time);
      code_.compute(kMultiply, kResult, kEdgeBase);
      code_.add(kResult, variables_of(kY).time);
    });
    code_.compute(kAnd, kOrder, kLookBit);
    code_.jump_if(kOrder, Is::kEqual, 0, next_order_);
    begin_look();
    code_.jump(next_order_);
  }

  void sample(int passes, Opcode operation, Variable sum) {
    code_.repeat(passes, [&] {
      for (int taken = 0; taken < kSamplesInPass; ++taken) {
        code_.set(kScratch, {kSensorRaw, kLightInput});
        code_.compute(operation, sum, kScratch);
      }
    });
  }

  void pause(int time_ms) {
    if (time_ms > 0) code_.wait(ticks_for(time_ms, kWaitTickMs));
  }

  /// Leaves the sum of the dark readings in kDark, and twice that less the lit ones in kResult.
  void begin_look() {
    code_.set(kDark, 0);
    sample(dark_passes_, kAdd, kDark);
    code_.emit(motor_direction(kPliers, true, tuning_));
    code_.emit(motor_on(kPliers));
    code_.set(kResult, kDark);
    code_.add(kResult, kDark);
    pause(tuning_.lamp_ms - kWaitTickMs);
    sample(2 * dark_passes_, kSubtract, kResult);
    code_.emit(motor_off(kPliers));
  }

  void finish_look() {
    const int dark_samples = dark_passes_ * kSamplesInPass;
    pause(tuning_.lamp_ms - kAfterLookMs);
    sample(dark_passes_, kSubtract, kDark);  // Before, less after.
    code_.subtract(kResult, kDark);          // Before and after, less lit.
    code_.add(kResult, (2 * kSignalBias + 1) * dark_samples);
    code_.compute(kDivide, kResult, 2 * dark_samples);
    code_.unless(kResult, Is::kAtLeast, 0, [&] { code_.set(kResult, 0); });
    code_.compute(kAbsolute, kDark, kDark);
    code_.compute(kDivide, kDark, kUnrestUnit * dark_samples);
    code_.unless(kDark, Is::kAtMost, kUnrestBase - 1, [&] { code_.set(kDark, kUnrestBase - 1); });
    code_.compute(kMultiply, kResult, kUnrestBase);
    code_.add(kResult, kDark);
    code_.set(kDark, kNoLook);
  }

  void work_in_place() {
    for (const Motor axis : kAxes) code_.wait_while(variables_of(axis).command, Is::kNot, 0);
    code_.unless(kOrder, Is::kAtLeast, kOpenOrder, [&] {
      code_.subtract(kOrder, kWaitOrder);
      code_.wait(kOrder);
      code_.jump(next_order_);
    });
    code_.unless(kOrder, Is::kEqual, kEndOrder, [&] {
      code_.emit(motor_direction(kPliers, true, tuning_));
      code_.unless(kOrder, Is::kEqual, kOpenOrder, [&] { code_.emit(motor_direction(kPliers, false, tuning_)); });
      code_.emit(motor_on(kPliers));
      pause(tuning_.stroke_ms);
      code_.emit(motor_off(kPliers));
      pause(tuning_.lamp_ms - kAfterStrokeMs);
      code_.jump(next_order_);
    });
    code_.set(kEnd, end_code(LegEnd::kDone));
    code_.place(finish_);
    code_.emit({kStartTask, kFinishTask});
  }

  const Tuning& tuning_;
  int dark_passes_;
  Assembler code_;
  Label next_order_ = code_.label();
  Label finish_ = code_.label();
};

}  // namespace

Bytes leg_task(const Tuning& tuning) { return LegTask(tuning).assemble(); }

}  // namespace ttt::hal::rcx
