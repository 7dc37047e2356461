// This writes the loop that runs a move on the brick. The move's figures are constants in the code.

#include "hal/ev3/move_slice.hpp"

#include <algorithm>

#include "hal/ev3/wiring.hpp"

namespace ttt::hal::ev3::moves {
namespace {

using state::kNowMs;
using state::kPower;

/// A pass acts on a time that has come, so one that is this much earlier makes it the nearest pass.
constexpr int kRoundingMs = kPassMs / 2;
/// The next slice has begun this long after one ends, unless the link is late.
constexpr int kUsualGapMs = 12;

class MoveLoop final : public WorkLoop {
 public:
  explicit MoveLoop(const Move& move) : WorkLoop(move) {}

 private:
  void write_pass() override {
    code_.when(is(kStage, kUnstarted), [&] { start(); });
    keep_changes_out_of_the_gap();
    for (const Motor axis : kAxes) {
      watch_switch(axis);
      if (runs(axis)) work_motor(axis);
    }
    run_stages();
  }

  [[nodiscard]] bool runs(Motor axis) const { return move_.axes[axis].power_percent != 0; }

  void start() {
    code_.set(kNowMs, 0);
    code_.set(kStage, kTravelling);
    for (const Motor axis : kAxes) {
      const AxisMove& move = move_.axes[axis];
      code_.set(kPower[axis], usable_power(move.power_percent));
      code_.set(kAxis[axis].phase, move.edges == 0 ? kRunningOn : kCounting);
      code_.set(kAxis[axis].due_ms, move.edges == 0 ? move.run_on_ms - kRoundingMs : move.limit_ms + kEdgeDelayMs);
    }
  }

  /// Ends the slice a little early if a motor's power is due to change while no slice runs.
  void keep_changes_out_of_the_gap() {
    constexpr int kEarlyMs = kUsualGapMs + kPassMs;
    const Label go_on = code_.label();
    code_.emit(Op::kTimerRead, {kSpanMs});
    code_.jump_if(kSpanMs < kSliceMs - kEarlyMs, go_on);
    for (const Axis& axis : kAxis) {
      code_.subtract(kSpanMs, axis.due_ms, kNowMs);
      code_.when(kSpanMs > -kPassMs, [&] { code_.jump_if(kSpanMs < kUsualGapMs, go_on); });
    }
    for (const Axis& axis : kAxis) {
      code_.subtract(kSpanMs, axis.due_ms, kNowMs);
      code_.when(kSpanMs > 0, [&] { code_.jump_if(kSpanMs < kEarlyMs + kUsualGapMs, slice_over_); });
    }
    code_.place(go_on);
  }

  void watch_switch(Motor motor) {
    const Axis& axis = kAxis[motor];
    const AxisMove& move = move_.axes[motor];
    const Label done = code_.label();
    detect_edge(motor, axis.pressed, axis.held_until_ms, std::max<int>(move_.hold_off_ms, kHoldOffMs), done);
    code_.add(axis.edges, axis.edges, 1);
    code_.set(axis.last_ms, kNowMs);
    code_.when(is(axis.edges, 1), [&] { code_.set(axis.first_ms, kNowMs); });
    if (move.edges == kUntilEndStop) {
      code_.add(axis.due_ms, kNowMs, move.limit_ms);
    } else {
      code_.jump_if(is_not(axis.edges, move.edges), done);
      code_.set(axis.counted_ms, kNowMs);
      code_.set(axis.phase, kRunningOn);
      code_.add(axis.due_ms, kNowMs, move.run_on_ms - kEdgeDelayMs - kRoundingMs);
    }
    code_.place(done);
  }

  void work_motor(Motor motor) {
    const Axis& axis = kAxis[motor];
    const AxisMove& move = move_.axes[motor];
    const Label done = code_.label();
    code_.jump_if(is(kPower[motor], 0), done);
    code_.jump_if(kNowMs < axis.due_ms, done);
    code_.when(is(axis.phase, kRunningOn), [&] {
      code_.set(axis.phase, kSlow);
      code_.set(kPower[motor], usable_power(move.power_percent < 0 ? -move.slow_percent : move.slow_percent));
      code_.add(axis.due_ms, axis.due_ms, move.slow_ms);
      code_.jump_if(kNowMs < axis.due_ms, done);
    });
    code_.set(kPower[motor], 0);
    code_.place(done);
  }
};

}  // namespace

Command slice_command(const Move& move, int sequence_number) { return MoveLoop(move).write(sequence_number); }

}  // namespace ttt::hal::ev3::moves
