#include "hal/rcx/tasks.hpp"

namespace ttt::hal::rcx {
namespace {

// While an axis drives, its command says how the next press is to be timed.
constexpr int kAtRest = 0;
constexpr int kSettling = 1;
constexpr int kHoming = 2 * kHomeField;
constexpr int kRegaining = 3;
constexpr int kTravelling = 4;

/// This length of the clock task's loop is near enough for the lag of a standing start, on any brick.
constexpr int kUsualLoopMs = 7;
/// The instructions take at least this long between seeing an edge and confirming it, and between braking and waiting.
constexpr int kConfirmingMs = 8;
constexpr int kBookkeepingMs = 20;
/// At a lower power, one eighth less would slow the last peg enough to blur the check on peg times.
constexpr int kLeastEighthsToSlowDown = 7;

/// A peg's two edges cost about 34 instructions, and a press lasts only 13. That is enough, because the release need
/// only be seen at some time during the gap. What must be prompt is the press, which is timed and braked on.
class AxisTask {
 public:
  AxisTask(Motor axis, const Tuning& tuning) : axis_(axis), tuning_(tuning), own_(variables_of(axis)) {}

  Bytes assemble() {
    begin_leg();
    rest();
    start_moving();
    await_edge();
    count_edge();
    settle();
    handle_edge_timeout();
    return code_.finish();
  }

 private:
  using Label = Assembler::Label;

  void begin_leg() {
    code_.set(own_.shortest, kTimeBase - 1);
    code_.set(own_.longest, 0);
    code_.set(own_.regain, 0);
    code_.set(own_.pressed, switch_of(axis_));
  }

  void rest() {
    code_.place(rest_);
    code_.unless(own_.command, Is::kNot, kAtRest, [&] {
      code_.jump_if(switch_of(axis_), Is::kEqual, own_.pressed, rest_);
      code_.wait(ticks_for(tuning_.debounce_ms, kWaitTickMs));
      code_.jump_if(switch_of(axis_), Is::kEqual, own_.pressed, rest_);
      code_.place(pushed_);
      code_.set(kEndCode, end_code(LegEnd::kPushed, axis_));
      code_.jump(fail_);
    });
  }

  void start_moving() {
    const Variable to_own_peg = own_.time;
    code_.set(to_own_peg, own_.to_go);
    code_.add(own_.to_go, own_.command);
    code_.subtract(own_.to_go, 2 * kFieldOrigin);
    code_.compute(kSign, own_.direction, own_.to_go);
    code_.emit(motor_direction(axis_, false, tuning_));
    code_.unless(own_.direction, Is::kEqual, -1, [&] { code_.emit(motor_direction(axis_, true, tuning_)); });
    code_.emit(motor_power(axis_, eighths_));
    code_.emit(motor_on(axis_));
    code_.set(own_.pressed_at, kLoopCount);

    const Label lag = code_.label();
    code_.unless(own_.command, Is::kEqual, kHoming, [&] {
      code_.jump_if(to_own_peg, Is::kNot, own_.direction, lag);
      code_.set(own_.command, kRegaining);
      code_.jump(next_edge_);
    });
    // Homing counts up from a little above 0, so it never comes to a last edge.
    code_.add(own_.to_go, 2 * kFieldOrigin - kHoming + kEdgeBias);
    code_.place(lag);
    code_.add(own_.pressed_at, (tuning_.start_lag_ms + kUsualLoopMs / 2) / kUsualLoopMs);
  }

  /// The last edge has a loop of its own, which brakes as soon as it sees the edge, because each instruction is 0.6 mm
  /// of travel. Lowering the power beforehand makes up for the instructions that remain.
  void await_edge() {
    const auto poll = [&](Label on_edge) {
      const Label again = code_.here();
      code_.jump_if(switch_of(axis_), Is::kNot, own_.pressed, on_edge);
      code_.jump_if({kTimer, axis_}, Is::kAtMost, kEdgeTimeoutTicks, again);
      code_.jump(no_edge_);
    };
    const Label brake = code_.label();
    const Label edge = code_.label();
    code_.place(next_edge_);
    code_.emit({kClearTimer, axis_});
    const Label drive_on = code_.here();
    code_.emit(motor_on(axis_));
    code_.unless(own_.to_go, Is::kEqual, own_.direction, [&] { poll(edge); });
    if (eighths_ >= kLeastEighthsToSlowDown) code_.emit(motor_power(axis_, eighths_ - 1));
    poll(brake);
    code_.place(brake);
    code_.emit(motor_off(axis_));

    code_.place(edge);
    code_.set(own_.time, kLoopCount);
    code_.subtract(own_.time, own_.pressed_at);
    if (tuning_.debounce_ms > kConfirmingMs) code_.wait(ticks_for(tuning_.debounce_ms - kConfirmingMs, kWaitTickMs));
    code_.jump_if(switch_of(axis_), Is::kEqual, own_.pressed, drive_on);
  }

  void count_edge() {
    const Label counted = code_.label();
    code_.subtract(own_.pressed, 1);
    code_.compute(kAbsolute, own_.pressed, own_.pressed);
    code_.subtract(own_.to_go, own_.direction);
    code_.jump_if(own_.pressed, Is::kEqual, 0, counted);
    code_.jump_if(own_.command, Is::kEqual, kHoming, next_edge_);

    code_.add(own_.pressed_at, own_.time);
    code_.compute(kAbsolute, own_.time, own_.time);  // A false peg can come sooner than the lag.
    if (loops_in_time_unit(tuning_) > 1) code_.compute(kDivide, own_.time, loops_in_time_unit(tuning_));
    code_.unless(own_.time, Is::kAtMost, kTimeBase - 1, [&] { code_.set(own_.time, kTimeBase - 1); });
    const auto record = [&](Is unless_it_is, Variable extreme) {
      code_.unless(own_.time, unless_it_is, extreme, [&] { code_.set(extreme, own_.time); });
    };
    code_.unless(own_.command, Is::kNot, kRegaining, [&] {
      code_.set(own_.command, kTravelling);
      record(Is::kAtMost, own_.regain);
      code_.jump(counted);
    });
    record(Is::kAtMost, own_.longest);
    record(Is::kAtLeast, own_.shortest);
    code_.place(counted);
    code_.jump_if(own_.to_go, Is::kNot, 0, next_edge_);
  }

  /// A carriage that ends up off its peg has slid on by one edge. The next command may be added meanwhile.
  void settle() {
    const Label at_rest = code_.label();
    code_.place(settle_);
    code_.set(own_.command, kSettling);
    code_.emit({kStartTask, settling_task_of(axis_)});
    code_.wait(ticks_for(tuning_.settle_ms - kBookkeepingMs, kWaitTickMs));
    code_.emit({kStopTask, settling_task_of(axis_)});
    code_.unless(switch_of(axis_), Is::kEqual, 1, [&] {
      code_.set(own_.pressed, 0);
      code_.subtract(own_.to_go, own_.direction);
      code_.jump(at_rest);
    });
    // The settling task may have been stopped between seeing another peg and reporting it.
    code_.jump_if(own_.pressed, Is::kEqual, 0, pushed_);
    code_.place(at_rest);
    code_.subtract(own_.command, kSettling);
    code_.jump(rest_);
  }

  /// At the end stop the carriage counts as having slid off peg 0. Anywhere else it has stalled.
  void handle_edge_timeout() {
    code_.place(no_edge_);
    code_.emit(motor_off(axis_));
    code_.unless(own_.command, Is::kNot, kHoming, [&] {
      code_.set(own_.time, own_.to_go);
      code_.set(own_.to_go, 0);
      code_.jump(settle_);
    });
    code_.set(kEndCode, end_code(LegEnd::kStalled, axis_));
    code_.place(fail_);
    code_.emit({kStartTask, kFinishTask});
  }

  Motor axis_;
  const Tuning& tuning_;
  AxisVariables own_;
  int eighths_ = eighths_of(axis_, tuning_);
  Assembler code_;
  Label rest_ = code_.label();
  Label next_edge_ = code_.label();
  Label settle_ = code_.label();
  Label no_edge_ = code_.label();
  Label pushed_ = code_.label();
  Label fail_ = code_.label();
};

}  // namespace

Bytes axis_task(Motor axis, const Tuning& tuning) { return AxisTask(axis, tuning).assemble(); }

Bytes settling_task(Motor axis, const Tuning& tuning) {
  Assembler code;
  const auto await_change_from = [&](int level) {
    const Assembler::Label again = code.here();
    code.jump_if(switch_of(axis), Is::kEqual, level, again);
    code.wait(ticks_for(tuning.debounce_ms, kWaitTickMs));
    code.jump_if(switch_of(axis), Is::kEqual, level, again);
  };
  await_change_from(1);
  code.set(variables_of(axis).pressed, 0);
  await_change_from(0);
  code.set(kEndCode, end_code(LegEnd::kPushed, axis));
  code.emit({kStartTask, kFinishTask});
  return code.finish();
}

}  // namespace ttt::hal::rcx
