#include <algorithm>

#include "hal/rcx/tasks.hpp"

namespace ttt::hal::rcx {
namespace {

/// Going round a loop costs as much as a reading does, so each pass takes several.
constexpr int kSamplesInPass = 3;
/// The sum of the lit readings, which are twice as many, must fit a variable.
constexpr int kMostDarkPasses = 5;
/// The instructions take at least this long from switching the lamp on, or off, to the next reading.
constexpr int kLightingMs = 20;
constexpr int kSwitchingMs = 10;
/// If the head takes longer to arrive once the lamp is warm, the look begins again at rest. A passing shadow could
/// otherwise fall between its dark readings.
constexpr int kMostLoopsToArrive = 8;
/// A motor that starts would dim the lamp, but an axis needs more instructions to start one than these readings take.
constexpr int kSamplesWhileSettingOff = 3;

/// The head stands still for as few instructions as can be. The next step is unpacked on the way, and so are a look's
/// first dark readings taken and its lamp warmed. The lit readings are taken while the carriage brakes, and the last
/// dark ones once the next step has begun. That is why a step's result appears in the slot of the step after it.
class LegTask {
 public:
  explicit LegTask(const Tuning& tuning)
      : tuning_(tuning), dark_passes_(std::clamp(ticks_for(tuning.samples, 2 * kSamplesInPass), 1, kMostDarkPasses)) {}

  Bytes assemble() {
    begin_leg();
    unpack_next_step();
    finish_travel();

    code_.place(begin_step_);
    command_axes();
    code_.place(begun_);
    code_.unless(kPackedStep, Is::kAtMost, kPackedWait - 1, [&] { work_in_place(); });
    take_next_step();

    report();
    return code_.finish();
  }

 private:
  using Label = Assembler::Label;
  /// This holds the running step from when the next one is taken until any readings begin.
  static constexpr Variable kRunningStep = kScratch;

  void begin_leg() {
    code_.set(kPackedStep, kLoopCount);
    code_.emit({kStartTask, kClockTask});
    for (const Motor axis : kAxes) {
      code_.set(variables_of(axis).command, kArrived);
      code_.set(variables_of(axis).direction, 1);  // The axis task clears this once it has checked its switch.
      code_.emit({kStartTask, task_of(axis)});
    }
    code_.set(kPliersState, kPliersIdle);
    code_.set(kRunningStep, kPackedWait);
  }

  void unpack_next_step() {
    const auto [x, y] = kNextCommands;
    code_.place(unpack_);
    code_.set(x, 0);
    code_.unless(kPackedStep, Is::kAtLeast, kPackedWait, [&] { code_.set(x, kPackedStep); });
    code_.set(y, x);
    code_.compute(kDivide, y, kFieldUnit[kY] / kFieldUnit[kX]);
    for (const Variable command : kNextCommands) code_.compute(kAnd, command, 2 * kFieldMask);
    code_.unless(kPackedStep, Is::kAtMost, kPackedHome, [&] {
      for (const Variable command : kNextCommands) code_.compute(kMultiply, command, kHomingUnit / 2);
    });
  }

  /// Waits until no axis has a command beyond `state`.
  void await_axes(int state) {
    for (const Motor axis : kAxes) code_.wait_while(variables_of(axis).command, Is::kAtLeast, state + 1);
  }
  void await_rest(Motor axis) { code_.wait_while(variables_of(axis).direction, Is::kNot, 0); }
  void await_pliers() { code_.wait_while(kPliersState, Is::kEqual, kPliersBusy); }

  void finish_travel() {
    code_.jump_if(kRunningStep, Is::kAtLeast, kPackedWait, begin_step_);
    code_.compute(kAnd, kRunningStep, kPackedHome | kLookBit);
    code_.unless(kRunningStep, Is::kEqual, kLookBit, [&] {
      await_axes(kArrived);
      code_.jump_if(kRunningStep, Is::kNot, kPackedHome, begin_step_);
      for (const Motor axis : kAxes) code_.compute(kAnd, variables_of(axis).pressed_at, kEdgeBase - 1);
      code_.set(kResult, variables_of(kX).pressed_at);
      code_.compute(kMultiply, kResult, kEdgeBase);
      code_.add(kResult, variables_of(kY).pressed_at);
      code_.jump(begin_step_);
    });
    await_pliers();
    if (tuning_.own_light) return look_by_own_light();
    begin_look();
    finish_look();
    code_.jump(begun_);

    code_.place(late_);
    code_.emit(motor_off(kPliers));
    code_.pause(tuning_.lamp_ms);
    await_axes(kArrived);
    code_.jump(look_);
  }

  void command_axes() {
    for (const Motor axis : kAxes) code_.add(variables_of(axis).command, kNextCommands[axis]);
  }

  void work_in_place() {
    code_.jump_if(kPackedStep, Is::kEqual, kPackedEnd, report_);
    for (const Motor axis : kAxes) await_rest(axis);
    await_pliers();
    code_.unless(kPackedStep, Is::kAtMost, kPackedOpen - 1, [&] {
      code_.emit(motor_direction(kPliers, true, tuning_));
      code_.unless(kPackedStep, Is::kAtMost, kPackedClose - 1,
                   [&] { code_.emit(motor_direction(kPliers, false, tuning_)); });
      code_.emit(motor_on(kPliers));
      code_.set(kPliersState, kPliersBusy);
      code_.emit({kStartTask, kStrokeTask});
    });
    code_.set(kScratch, kPackedStep);
    code_.compute(kAnd, kScratch, kTicksMask);
    code_.wait(kScratch);
  }

  /// Firmware 1.0 has no arrays, so each slot has its own instructions.
  void take_next_step() {
    code_.set(kRunningStep, kPackedStep);
    for (std::size_t index = 0; index < kSlots.size(); ++index) {
      const std::size_t next = (index + 1) % kSlots.size();
      const auto take = [&] {
        code_.set(kSlots[index], kResult);
        code_.set(kSlotIndex, static_cast<int>(next));
        code_.wait_while(kSlots[next], Is::kAtLeast, 0);
        code_.compute(kAbsolute, kPackedStep, kSlots[next]);
        code_.jump(unpack_);
      };
      next == 0 ? take() : code_.unless(kSlotIndex, Is::kNot, static_cast<int>(index), take);
    }
  }

  void sample(int count, Opcode operation, Variable sum) {
    for (; count > 0; --count) {
      code_.set(kScratch, {kSensorRaw, kLightInput});
      code_.compute(operation, sum, kScratch);
    }
  }

  void look_by_own_light() {
    const int samples = 2 * dark_passes_ * kSamplesInPass;
    code_.set(kResult, (kDarkestRaw + kSignalBias) * samples + samples / 2);
    await_axes(kArrived);
    code_.repeat(2 * dark_passes_, [&] { sample(kSamplesInPass, kSubtract, kResult); });
    code_.compute(kDivide, kResult, samples);
    code_.compute(kMultiply, kResult, kUnrestBase);
  }

  /// Leaves the sum of the dark readings in kDarkSum, and twice that less the lit ones in kResult.
  /// These readings have no loop, because the head would have to wait for it.
  void begin_look() {
    const int dark_samples = dark_passes_ * kSamplesInPass;
    code_.place(look_);
    code_.set(kDarkSum, 0);
    code_.emit(motor_direction(kPliers, true, tuning_));
    await_axes(kAtLastEdge);
    sample(dark_samples, kAdd, kDarkSum);
    code_.emit(motor_on(kPliers));
    code_.set(kResult, kDarkSum);
    code_.add(kResult, kDarkSum);
    code_.pause(tuning_.lamp_ms - kLightingMs);
    constexpr Variable kLastLoop = kScratch;
    code_.set(kLastLoop, kLoopCount);
    code_.add(kLastLoop, kMostLoopsToArrive);
    const Label poll = code_.here();
    code_.jump_if(kLoopCount, Is::kAtLeast, kLastLoop, late_);
    for (const Motor axis : kAxes) code_.jump_if(variables_of(axis).command, Is::kNot, kArrived, poll);
    sample(2 * dark_samples - kSamplesWhileSettingOff, kSubtract, kResult);
    command_axes();
    sample(kSamplesWhileSettingOff, kSubtract, kResult);
    code_.emit(motor_off(kPliers));
  }

  void finish_look() {
    const int dark_samples = dark_passes_ * kSamplesInPass;
    code_.pause(tuning_.lamp_ms - kSwitchingMs);
    // This leaves the dark sum before, minus the one after.
    code_.repeat(dark_passes_, [&] { sample(kSamplesInPass, kSubtract, kDarkSum); });
    code_.subtract(kResult, kDarkSum);  // This leaves both dark sums, minus the lit sum.
    code_.add(kResult, (2 * kSignalBias + 1) * dark_samples);
    code_.compute(kDivide, kResult, 2 * dark_samples);
    code_.unless(kResult, Is::kAtLeast, 0, [&] { code_.set(kResult, 0); });
    code_.compute(kAbsolute, kDarkSum, kDarkSum);
    code_.compute(kDivide, kDarkSum, kUnrestUnit * dark_samples);
    code_.unless(kDarkSum, Is::kAtMost, kUnrestBase - 1, [&] { code_.set(kDarkSum, kUnrestBase - 1); });
    code_.compute(kMultiply, kResult, kUnrestBase);
    code_.add(kResult, kDarkSum);
  }

  void report() {
    constexpr Variable kStatus = kScratch;
    const AxisVariables x = variables_of(kX);
    const AxisVariables y = variables_of(kY);
    code_.place(report_);
    for (const Variable times : {x.time, y.time}) code_.wait_while(times, Is::kAtLeast, kHighestFinalTimes + 1);
    code_.set(kStatus, x.regain);
    code_.compute(kMultiply, kStatus, kRegainBase);
    code_.add(kStatus, y.regain);
    code_.compute(kMultiply, kStatus, kToGoBase);
    await_pliers();
    for (const Motor axis : kAxes) {
      await_rest(axis);
      // The axis task either counts such a change or ends the leg.
      code_.wait_while(switch_of(axis), Is::kNot, variables_of(axis).pressed);
    }
    const Label unusual = code_.label();
    for (const Variable regain : {x.regain, y.regain}) code_.jump_if(regain, Is::kAtLeast, kRegainBase, unusual);
    code_.add(kStatus, x.to_go);
    code_.compute(kMultiply, kStatus, kToGoBase);
    code_.add(kStatus, y.to_go);
    code_.add(kStatus, INT16_MIN + kToGoBase + 1);
    code_.emit({kStopTask, kClockTask});
    code_.set(kLoopCount, kStatus);
    code_.emit({kStopAllTasks});

    code_.place(unusual);
    code_.set(kEndStatus, end_status(LegEnd::kDone));
    code_.emit({kStartTask, kFinishTask});
  }

  const Tuning& tuning_;
  int dark_passes_;
  Assembler code_;
  Label unpack_ = code_.label();
  Label begin_step_ = code_.label();
  Label look_ = code_.label();
  Label late_ = code_.label();
  Label begun_ = code_.label();
  Label report_ = code_.label();
};

}  // namespace

Bytes leg_task(const Tuning& tuning) { return LegTask(tuning).assemble(); }

Bytes stroke_task(const Tuning& tuning) {
  Assembler code;
  code.pause(tuning.stroke_ms);
  code.emit(motor_off(kPliers));
  code.pause(tuning.lamp_ms - kSwitchingMs);
  code.set(kPliersState, kPliersIdle);
  return code.finish();
}

}  // namespace ttt::hal::rcx
