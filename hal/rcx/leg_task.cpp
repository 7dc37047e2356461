#include <algorithm>

#include "hal/rcx/tasks.hpp"

namespace ttt::hal::rcx {
namespace {

/// kDarkSum holds this while no look is waiting for its last readings.
constexpr int kNoLook = -1;
/// Going round a loop costs as much as a reading does, so each pass takes several.
constexpr int kSamplesInPass = 3;
/// The sum of the lit readings, which are twice as many, must fit a variable.
constexpr int kMostDarkPasses = 5;
/// The instructions take at least this long from switching the lamp off to the next dark reading.
constexpr int kAfterLookMs = 25;
constexpr int kAfterStrokeMs = 50;

/// A look is taken at a standstill, but for its last dark readings: those wait until the next travel has begun. That
/// is why a step's result appears in the slot of the step after it.
class LegTask {
 public:
  explicit LegTask(const Tuning& tuning)
      : tuning_(tuning), dark_passes_(std::clamp(ticks_for(tuning.samples, 2 * kSamplesInPass), 1, kMostDarkPasses)) {}

  Bytes assemble() {
    begin_leg();
    take_step();
    code_.unless(kPackedStep, Is::kAtLeast, kPackedWait, [&] { command_axes(); });
    code_.unless(kDarkSum, Is::kEqual, kNoLook, [&] { finish_look(); });
    leave_result();
    code_.unless(kPackedStep, Is::kAtLeast, kPackedWait, [&] { arrive(); });
    work_in_place();
    return code_.finish();
  }

 private:
  using Label = Assembler::Label;

  void begin_leg() {
    code_.emit({kStartTask, kClockTask});
    // The host fills these once the leg is under way. They may hold steps of a leg that was cut short.
    for (const Variable slot : std::span(kSlots).subspan(1)) code_.set(slot, 0);
    for (const Motor axis : kAxes) {
      code_.set(variables_of(axis).command, 0);
      code_.emit({kStartTask, task_of(axis)});
    }
    code_.emit(motor_power(kPliers, eighths_of(kPliers, tuning_)));
    code_.set(kSlotIndex, 0);
    code_.set(kResult, 0);
    code_.set(kDarkSum, kNoLook);

    // Unless the leg begins by homing, each switch must be pressed exactly if its axis has not slid.
    code_.unless(kSlots[0], Is::kAtMost, -kPackedWait,
                 [&] { code_.jump_if(kSlots[0], Is::kAtMost, -kPackedHome, next_step_); });
    for (const Motor axis : kAxes) {
      code_.compute(kAbsolute, kScratch, variables_of(axis).to_go);
      code_.unless(kScratch, Is::kNot, switch_of(axis), [&] {
        code_.set(kEndCode, end_code(LegEnd::kPushed, axis));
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

  void take_step() {
    code_.place(next_step_);
    with_current_slot([&](Variable slot) {
      code_.wait_while(slot, Is::kAtLeast, 0);
      code_.compute(kAbsolute, kPackedStep, slot);
    });
  }

  void leave_result() {
    with_current_slot([&](Variable slot) { code_.set(slot, kResult); });
    code_.add(kSlotIndex, 1);
    code_.unless(kSlotIndex, Is::kNot, static_cast<int>(kSlots.size()), [&] { code_.set(kSlotIndex, 0); });
  }

  void command_axes() {
    code_.set(kEdgeTimeoutTicks, ticks_for(tuning_.peg_timeout_ms, kTimerTickMs));
    code_.unless(kPackedStep, Is::kAtMost, kPackedHome, [&] { code_.set(kEdgeTimeoutTicks, kQuietTicks); });
    for (const Motor axis : kAxes) {
      code_.set(kScratch, kPackedStep);
      if (kFieldUnit[axis] != 2) code_.compute(kDivide, kScratch, kFieldUnit[axis] / 2);
      code_.compute(kAnd, kScratch, 2 * kFieldMask);
      code_.add(variables_of(axis).command, kScratch);
    }
  }

  void arrive() {
    for (const Motor axis : kAxes) code_.wait_while(variables_of(axis).command, Is::kAtLeast, 2);
    code_.unless(kPackedStep, Is::kAtMost, kPackedHome, [&] {
      for (const Motor axis : kAxes) code_.compute(kAnd, variables_of(axis).time, kEdgeBase - 1);
      code_.set(kResult, variables_of(kX).time);
      code_.compute(kMultiply, kResult, kEdgeBase);
      code_.add(kResult, variables_of(kY).time);
    });
    code_.compute(kAnd, kPackedStep, kLookBit);
    code_.jump_if(kPackedStep, Is::kEqual, 0, next_step_);
    tuning_.own_light ? look_by_own_light() : begin_look();
    code_.jump(next_step_);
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

  void look_by_own_light() {
    const int samples = 2 * dark_passes_ * kSamplesInPass;
    code_.set(kResult, (kDarkestRaw + kSignalBias) * samples + samples / 2);
    sample(2 * dark_passes_, kSubtract, kResult);
    code_.compute(kDivide, kResult, samples);
    code_.compute(kMultiply, kResult, kUnrestBase);
  }

  /// Leaves the sum of the dark readings in kDarkSum, and twice that less the lit ones in kResult.
  void begin_look() {
    code_.set(kDarkSum, 0);
    sample(dark_passes_, kAdd, kDarkSum);
    code_.emit(motor_direction(kPliers, true, tuning_));
    code_.emit(motor_on(kPliers));
    code_.set(kResult, kDarkSum);
    code_.add(kResult, kDarkSum);
    pause(tuning_.lamp_ms - kWaitTickMs);
    sample(2 * dark_passes_, kSubtract, kResult);
    code_.emit(motor_off(kPliers));
  }

  void finish_look() {
    const int dark_samples = dark_passes_ * kSamplesInPass;
    pause(tuning_.lamp_ms - kAfterLookMs);
    sample(dark_passes_, kSubtract, kDarkSum);  // This leaves the dark sum before, minus the one after.
    code_.subtract(kResult, kDarkSum);          // This leaves both dark sums, minus the lit sum.
    code_.add(kResult, (2 * kSignalBias + 1) * dark_samples);
    code_.compute(kDivide, kResult, 2 * dark_samples);
    code_.unless(kResult, Is::kAtLeast, 0, [&] { code_.set(kResult, 0); });
    code_.compute(kAbsolute, kDarkSum, kDarkSum);
    code_.compute(kDivide, kDarkSum, kUnrestUnit * dark_samples);
    code_.unless(kDarkSum, Is::kAtMost, kUnrestBase - 1, [&] { code_.set(kDarkSum, kUnrestBase - 1); });
    code_.compute(kMultiply, kResult, kUnrestBase);
    code_.add(kResult, kDarkSum);
    code_.set(kDarkSum, kNoLook);
  }

  void work_in_place() {
    for (const Motor axis : kAxes) code_.wait_while(variables_of(axis).command, Is::kNot, 0);
    code_.unless(kPackedStep, Is::kAtLeast, kPackedOpen, [&] {
      code_.subtract(kPackedStep, kPackedWait);
      code_.wait(kPackedStep);
      code_.jump(next_step_);
    });
    code_.unless(kPackedStep, Is::kEqual, kPackedEnd, [&] {
      code_.emit(motor_direction(kPliers, true, tuning_));
      code_.unless(kPackedStep, Is::kEqual, kPackedOpen, [&] { code_.emit(motor_direction(kPliers, false, tuning_)); });
      code_.emit(motor_on(kPliers));
      pause(tuning_.stroke_ms);
      code_.emit(motor_off(kPliers));
      pause(tuning_.lamp_ms - kAfterStrokeMs);
      code_.jump(next_step_);
    });
    code_.set(kEndCode, end_code(LegEnd::kDone));
    code_.place(finish_);
    code_.emit({kStartTask, kFinishTask});
  }

  const Tuning& tuning_;
  int dark_passes_;
  Assembler code_;
  Label next_step_ = code_.label();
  Label finish_ = code_.label();
};

}  // namespace

Bytes leg_task(const Tuning& tuning) { return LegTask(tuning).assemble(); }

}  // namespace ttt::hal::rcx
