#include "hal/rcx/move_tasks.hpp"

namespace ttt::hal::rcx::moves {
namespace {

/// From one edge to watching for the next takes at least eight instructions, which is the hold-off.
class CounterTask {
 public:
  explicit CounterTask(Motor axis) : axis_(axis), own_(variables_of(axis)) {}

  Bytes assemble() {
    code_.set(own_.first, kPending);
    code_.set(own_.counted, kPending);
    code_.set(own_.count, switch_of(axis_));
    code_.unless(own_.course, Is::kNot, 0, [&] {
      code_.set(own_.target, kNoEdgeTarget);
      code_.set(own_.level, own_.count);
      code_.jump(next_edge_);
    });
    unpack();
    start_motor();
    count_edges();
    await_counted_edge();
    return code_.finish();
  }

 private:
  using Label = Assembler::Label;

  void unpack() {
    const Variable field = own_.last;
    code_.compute(kAbsolute, own_.run_on, own_.course);
    code_.set(field, own_.run_on);
    code_.compute(kDivide, own_.run_on, kEdgeFieldBase);
    code_.compute(kAnd, field, kEdgeFieldBase - 1);
    code_.compute(kMultiply, field, kCountStep);
    code_.add(own_.target, field);
    code_.add(own_.target, own_.count);
    code_.set(field, kSetup);
    if (axis_ == kY) code_.compute(kDivide, field, kPowerBase);
    set_power_from(code_, axis_, field);
    code_.emit({kSetDirection, mask_of(axis_)});
    code_.unless(own_.course, Is::kAtMost, 0, [&] { code_.emit({kSetDirection, low(mask_of(axis_) | kForward)}); });
    code_.set(own_.level, own_.count);  // This tells the main task that the axis is ready.
  }

  /// With no edge to wait for, the throttle is started first, so that it can make a short pulse.
  void start_motor() {
    code_.wait_while(kClock, Is::kEqual, kOrder);
    code_.unless(own_.target, Is::kAtLeast, 0, [&] { start_throttle(); });
    code_.emit(motor_on(axis_));
  }

  void start_throttle() { code_.emit({kStartTask, kThrottleTask[axis_]}); }
  void await_edge() { code_.wait_while(switch_of(axis_), Is::kEqual, own_.level); }

  void count_edges() {
    code_.place(next_edge_);
    code_.jump_if(own_.count, Is::kEqual, own_.target, counted_edge_);
    await_edge();
    code_.set(own_.last, kClock);
    code_.place(count_);
    code_.add(own_.count, kCountStep);
    code_.set(own_.level, own_.count);
    code_.compute(kAnd, own_.level, 1);
    code_.unless(own_.first, Is::kNot, kPending, [&] { code_.set(own_.first, own_.last); });
    code_.jump_if(own_.target, Is::kAtLeast, kNoEdgeTarget, next_edge_);
    start_throttle();
    code_.jump(next_edge_);
  }

  void await_counted_edge() {
    const auto on_edge = [&](const Bytes& instruction) {
      await_edge();
      code_.emit(instruction);
      code_.set(own_.counted, kClock);
      code_.set(own_.last, own_.counted);
      code_.jump(count_);
    };
    code_.place(counted_edge_);
    code_.unless(own_.slow, Is::kEqual, kBrakeAtEdge, [&] { on_edge({kStartTask, kThrottleTask[axis_]}); });
    on_edge(motor_off(axis_));
  }

  Motor axis_;
  AxisVariables own_;
  Assembler code_;
  Label next_edge_ = code_.label();
  Label count_ = code_.label();
  Label counted_edge_ = code_.label();
};

}  // namespace

Bytes counter_task(Motor axis) { return CounterTask(axis).assemble(); }

// It never switches the motor on, so one that has braked at its limit stays braked.
Bytes throttle_task(Motor axis) {
  const AxisVariables own = variables_of(axis);
  Assembler code;
  // Each change of power comes straight after a wait, and the second wait begins within the tick that ended the first.
  code.unless(own.slow, Is::kAtMost, 0, [&] {
    code.wait(own.run_on);
    code.emit({kSetPower, mask_of(axis), kVariable, static_cast<std::uint8_t>(own.slow_power)});
    code.wait(own.slow);
    code.emit(motor_off(axis));
    code.emit({kStopTask, kThrottleTask[axis]});
  });
  code.wait(own.run_on);
  code.emit(motor_off(axis));
  return code.finish();
}

}  // namespace ttt::hal::rcx::moves
