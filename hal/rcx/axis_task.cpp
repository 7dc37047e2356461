#include "hal/rcx/tasks.hpp"

namespace ttt::hal::rcx {
namespace {

/// This length of the clock task's loop is near enough for the lag of a standing start, on any brick.
constexpr int kUsualLoopMs = 7;
/// The instructions take at least this long between seeing an edge and confirming it, around the wait for a braked
/// carriage, and between braking at the end stop and setting off again.
constexpr int kConfirmingMs = 8;
constexpr int kAroundSettlingMs = 30;
constexpr int kTurningMs = 40;
/// The brick brakes late, so a carriage often stops at the far edge of its peg, and takes this many settling times to
/// creep off it.
constexpr double kSettlingTimes = 1.4;
/// At a lower power, one eighth less would slow the last peg enough to blur the check on peg times.
constexpr int kLeastEighthsToSlowDown = 7;
/// The time back to a peg that the carriage had slid off is told from a peg time by being this much too long. It is
/// more loops than a peg may take.
constexpr int kRegainMark = 10'000;

/// A peg's two edges cost about 34 instructions, and a press lasts only 13. That is enough, because the release need
/// only be seen at some time during the gap. What must be prompt is the press, which is timed and braked on.
class AxisTask {
 public:
  AxisTask(Motor axis, const Tuning& tuning) : axis_(axis), tuning_(tuning), own_(variables_of(axis)) {}

  Bytes assemble() {
    begin_leg();
    rest();
    watch_while_braked();
    home();
    start_moving();
    await_edge();
    count_edge();
    fail();
    return code_.finish();
  }

 private:
  using Label = Assembler::Label;

  void begin_leg() {
    code_.set(own_.shortest, kTimeBase - 1);
    code_.set(own_.longest, 0);
    code_.set(own_.regain, 0);
    code_.emit(motor_power(axis_, eighths_));
    code_.set(own_.pressed, switch_of(axis_));
    // Unless the leg begins by homing, the switch must be pressed exactly if the axis has not slid.
    code_.set(own_.time, kPackedStep);
    code_.compute(kAnd, own_.time, kPackedHome | kPackedWait);
    code_.unless(own_.time, Is::kEqual, kPackedHome, [&] {
      code_.compute(kAbsolute, own_.time, own_.to_go);
      code_.jump_if(own_.time, Is::kEqual, own_.pressed, pushed_);
    });
    code_.set(own_.direction, 0);
  }

  /// An axis sets off again the same way as soon as it is told to, but turns round and homes only from rest.
  void rest() {
    code_.place(arrived_);
    code_.set(own_.time, own_.longest);
    code_.compute(kMultiply, own_.time, kTimeBase);
    code_.add(own_.time, own_.shortest);

    const Label commanded = code_.label();
    code_.place(rest_);
    code_.jump_if(switch_of(axis_), Is::kNot, own_.pressed, changed_);
    code_.jump_if(own_.command, Is::kNot, kArrived, commanded);
    code_.jump_if(kPackedStep, Is::kNot, kPackedEnd, rest_);
    code_.jump_if(own_.command, Is::kNot, kArrived, commanded);  // The last command may have come meanwhile.
    code_.compute(kOr, own_.time, INT16_MIN);
    code_.jump(rest_);

    code_.place(commanded);
    code_.jump_if(own_.direction, Is::kEqual, 0, start_);
    code_.jump_if(own_.command, Is::kAtLeast, kHomingUnit, rest_);
    code_.unless(own_.command, Is::kAtMost, 2 * kFieldOrigin, [&] {
      code_.jump_if(own_.direction, Is::kEqual, 1, travel_);
      code_.jump(rest_);
    });
    code_.jump_if(own_.direction, Is::kEqual, -1, travel_);
    code_.jump(rest_);
  }

  void confirm_change(Label otherwise) {
    code_.pause(tuning_.debounce_ms);
    code_.jump_if(switch_of(axis_), Is::kEqual, own_.pressed, otherwise);
  }

  void note_change() {
    code_.subtract(own_.pressed, 1);
    code_.compute(kAbsolute, own_.pressed, own_.pressed);
  }

  /// Braking takes a carriage off its peg at most. Any other change is a push.
  void watch_while_braked() {
    const Label unexpected = code_.label();
    const Variable slide = own_.pressed_at;  // The settling task may clear `direction` at any time.
    code_.place(changed_);
    code_.set(slide, own_.direction);
    code_.compute(kMultiply, slide, own_.pressed);
    code_.jump_if(slide, Is::kEqual, 0, unexpected);
    confirm_change(rest_);
    code_.subtract(own_.to_go, slide);
    code_.set(own_.pressed, 0);
    code_.jump(rest_);

    code_.place(unexpected);
    confirm_change(rest_);
    code_.place(pushed_);
    code_.set(kEndStatus, end_status(LegEnd::kPushed, axis_));
    code_.jump(fail_);
  }

  /// At the end stop the carriage counts as having slid off peg 0.
  void home() {
    const Variable edges = own_.pressed_at;
    const Variable quiet_ticks = own_.time;
    code_.place(start_);
    code_.emit(motor_direction(axis_, false, tuning_));
    code_.jump_if(own_.command, Is::kAtMost, kHomingUnit - 1, travel_);
    code_.emit(motor_on(axis_));
    code_.set(quiet_ticks, own_.command);
    code_.compute(kDivide, quiet_ticks, kHomingUnit / ticks_in_quiet_unit(tuning_));
    code_.set(edges, own_.to_go);
    code_.add(edges, kEdgeBias);
    const Label next_edge = code_.here();
    code_.emit({kClearTimer, axis_});
    const Label poll = code_.here();
    code_.unless(switch_of(axis_), Is::kEqual, own_.pressed, [&] {
      confirm_change(poll);
      note_change();
      code_.add(edges, 1);
      code_.jump(next_edge);
    });
    code_.jump_if({kTimer, axis_}, Is::kAtMost, quiet_ticks, poll);
    code_.emit(motor_off(axis_));
    code_.set(own_.to_go, 1);
    code_.subtract(own_.to_go, own_.pressed);
    code_.pause(tuning_.settle_ms / 4 - kTurningMs);  // The carriage is at rest, and only the motor has to slow down.
    code_.set(own_.command, kArrived);
    code_.jump(arrived_);
  }

  void start_moving() {
    code_.place(travel_);
    code_.emit({kStopTask, settling_task_of(axis_)});
    code_.add(own_.to_go, own_.command);
    code_.unless(own_.to_go, Is::kAtMost, 2 * kFieldOrigin, [&] { code_.emit(motor_direction(axis_, true, tuning_)); });
    code_.emit(motor_on(axis_));
    code_.set(own_.pressed_at, kLoopCount);

    const Variable to_own_peg = own_.time;
    code_.set(to_own_peg, own_.to_go);
    code_.subtract(to_own_peg, own_.command);
    code_.subtract(own_.to_go, 2 * kFieldOrigin);
    code_.compute(kSign, own_.direction, own_.to_go);
    const int lag = (tuning_.start_lag_ms + kUsualLoopMs / 2) / kUsualLoopMs;
    code_.add(own_.pressed_at, lag);
    code_.unless(to_own_peg, Is::kNot, own_.direction, [&] { code_.subtract(own_.pressed_at, lag + kRegainMark); });
  }

  /// The last edge has a loop of its own, which brakes as soon as it sees the edge, because each instruction is 0.6 mm
  /// of travel. Lowering the power beforehand makes up for the instructions that remain.
  void await_edge() {
    const auto poll = [&](Label on_edge) {
      const Label again = code_.here();
      code_.jump_if(switch_of(axis_), Is::kNot, own_.pressed, on_edge);
      code_.jump_if({kTimer, axis_}, Is::kAtMost, ticks_for(tuning_.peg_timeout_ms, kTimerTickMs), again);
      code_.jump(stalled_);
    };
    const Label brake = code_.label();
    const Label edge = code_.label();
    code_.place(next_edge_);
    code_.emit({kClearTimer, axis_});
    const Label drive_on = code_.here();
    code_.emit(motor_on(axis_));
    code_.unless(own_.to_go, Is::kEqual, own_.direction, [&] { poll(edge); });
    code_.set(own_.command, kAtLastEdge);
    if (eighths_ >= kLeastEighthsToSlowDown) code_.emit(motor_power(axis_, eighths_ - 1));
    poll(brake);
    code_.place(brake);
    code_.emit(motor_off(axis_));

    code_.place(edge);
    code_.set(own_.time, kLoopCount);
    code_.subtract(own_.time, own_.pressed_at);
    code_.pause(tuning_.debounce_ms - kConfirmingMs);
    code_.jump_if(switch_of(axis_), Is::kEqual, own_.pressed, drive_on);
  }

  void count_edge() {
    code_.unless(own_.command, Is::kNot, kAtLastEdge, [&] {
      code_.set(own_.command, kArrived);
      code_.emit({kStartTask, settling_task_of(axis_)});
    });
    code_.subtract(own_.to_go, own_.direction);
    note_change();
    code_.unless(own_.pressed, Is::kEqual, 0, [&] { time_press(); });
    code_.place(counted_);
    code_.jump_if(own_.to_go, Is::kNot, 0, next_edge_);
    code_.jump(arrived_);
  }

  void time_press() {
    const auto scale = [&] {
      if (loops_in_time_unit(tuning_) > 1) code_.compute(kDivide, own_.time, loops_in_time_unit(tuning_));
    };
    const auto record = [&](Is unless_it_is, Variable extreme) {
      code_.unless(own_.time, unless_it_is, extreme, [&] { code_.set(extreme, own_.time); });
    };
    code_.add(own_.pressed_at, own_.time);
    code_.unless(own_.time, Is::kAtMost, kRegainMark - 1, [&] {
      code_.subtract(own_.time, kRegainMark);
      scale();
      record(Is::kAtMost, own_.regain);
      code_.jump(counted_);
    });
    code_.compute(kAbsolute, own_.time, own_.time);  // A false peg can come sooner than the lag.
    scale();
    code_.unless(own_.time, Is::kAtMost, kTimeBase - 1, [&] { code_.set(own_.time, kTimeBase - 1); });
    record(Is::kAtMost, own_.longest);
    record(Is::kAtLeast, own_.shortest);
  }

  void fail() {
    code_.place(stalled_);
    code_.set(kEndStatus, end_status(LegEnd::kStalled, axis_));
    code_.place(fail_);
    code_.emit({kStartTask, kFinishTask});
  }

  Motor axis_;
  const Tuning& tuning_;
  AxisVariables own_;
  int eighths_ = eighths_of(axis_, tuning_);
  Assembler code_;
  Label arrived_ = code_.label();
  Label rest_ = code_.label();
  Label changed_ = code_.label();
  Label start_ = code_.label();
  Label travel_ = code_.label();
  Label next_edge_ = code_.label();
  Label counted_ = code_.label();
  Label stalled_ = code_.label();
  Label pushed_ = code_.label();
  Label fail_ = code_.label();
};

}  // namespace

Bytes axis_task(Motor axis, const Tuning& tuning) { return AxisTask(axis, tuning).assemble(); }

Bytes settling_task(Motor axis, const Tuning& tuning) {
  Assembler code;
  code.emit(motor_power(axis, eighths_of(axis, tuning)));
  code.pause(static_cast<int>(kSettlingTimes * tuning.settle_ms) - kAroundSettlingMs);
  code.set(variables_of(axis).direction, 0);
  return code.finish();
}

}  // namespace ttt::hal::rcx
