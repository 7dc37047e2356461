// This writes the loop that runs a leg on the brick. It does the work of LegRunner, PegCounter and LightMeter in at
// most 1,017 bytes of byte code.

#include <algorithm>
#include <utility>

#include "hal/ev3/leg_program.hpp"
#include "hal/ev3/leg_state.hpp"
#include "hal/ev3/wiring.hpp"

namespace ttt::hal::ev3 {
namespace {

using namespace state;

/// A slice is written two slices before it ends, and holds the tasks that the brick might reach by then, or as many
/// as fit. Should the brick get further, it brakes and waits for the next slice.
constexpr std::size_t kMostTasksPerSlice = 4;

constexpr Variable kQuietMs = local(k32, 16);
/// A reply has room for one look, so a second must wait for the next slice.
constexpr Variable kHasLook = local(k8, 26);

int packed(int first, int second, int third, int fourth) {
  return (first & 0xFF) | (second & 0xFF) << 8 | (third & 0xFF) << 16 | (fourth & 0xFF) << 24;
}

class LegLoop final : public SliceLoop {
 public:
  LegLoop(const Leg& leg, std::span<const Task> tasks, int first_task)
      : SliceLoop(leg.deadline_ms), tuning_(leg.tuning), tasks_(tasks), first_task_(first_task) {}

 private:
  void write_pass() override {
    for (const Motor axis : kAxes) watch_axis(axis);
    run_meter();
    run_tasks(tasks_, first_task_);
    for (const Motor axis : kAxes) start_axis(kAxis[axis]);
  }

  void watch_axis(Motor motor) {
    const Axis& axis = kAxis[motor];
    const Label no_edge = code_.label();
    const Label brake = code_.label();
    const Label done = code_.label();
    code_.subtract(kQuietMs, kNowMs, axis.changed_ms);
    detect_edge(motor, axis.pressed, axis.held_until_ms, kHoldOffMs, no_edge);
    code_.add(axis.edges_past_target, axis.edges_past_target, 1);
    code_.when(is(axis.power, 0), [&] {
      end_if(kQuietMs >= rest_ms_ + kLongestGapMs, LegEnd::kPushed, motor);
      code_.jump_if(is_not(axis.pressed, 0), over_);  // Only a push takes a braked carriage on to another peg.
      code_.jump(done);
    });
    code_.set(axis.changed_ms, kNowMs);
    code_.jump_if(is(kTaskKind, kSeekEndStop), done);
    time_press(axis);
    code_.jump_if(axis.edges_past_target >= 0, brake);
    code_.jump(done);

    code_.place(no_edge);
    code_.jump_if(is(axis.power, 0), done);
    code_.jump_if(kQuietMs < kLimitMs, done);
    end_if(is_not(kTaskKind, kSeekEndStop), LegEnd::kStalled, motor);
    code_.set(axis.homing_edges, axis.edges_past_target);
    code_.set(axis.edges_past_target, 1);  // The end stop is one edge beyond peg 0.
    // Against its end stop the carriage is at rest already, and only the motor has to slow down.
    code_.subtract(axis.changed_ms, kNowMs, rest_ms_ - tuning_.settle_ms / 4);

    code_.place(brake);
    code_.set(axis.power, 0);
    code_.set(axis.wanted_power, 0);
    code_.place(done);
  }

  void time_press(const Axis& axis) {
    const Label done = code_.label();
    code_.jump_if(is(axis.pressed, 0), done);
    code_.subtract(kSpanMs, kNowMs, axis.timed_from_ms);
    code_.set(axis.timed_from_ms, kNowMs);
    code_.when(is(axis.edges_past_target, axis.start_peg_edges), [&] {
      code_.jump_if(kSpanMs <= axis.regain_ms, done);
      code_.set(axis.regain_ms, kSpanMs);
      code_.jump(done);
    });
    code_.when(kSpanMs > axis.longest_ms, [&] { code_.set(axis.longest_ms, kSpanMs); });
    code_.when(kSpanMs < axis.shortest_ms, [&] { code_.set(axis.shortest_ms, kSpanMs); });
    code_.place(done);
  }

  void start_axis(const Axis& axis) {
    const Label done = code_.label();
    code_.jump_if(is(axis.power, axis.wanted_power), done);
    code_.subtract(kQuietMs, kNowMs, axis.changed_ms);
    code_.when(is_not(axis.wanted_power, axis.last_power), [&] {
      code_.jump_if(kQuietMs < rest_ms_, done);
      code_.subtract(axis.edges_past_target, 0, axis.edges_past_target);
      code_.set(axis.last_power, axis.wanted_power);
    });
    code_.set(axis.timed_from_ms, kNowMs);
    code_.when(kQuietMs > 0, [&] {
      code_.jump_if(is(kMeter, kLit), done);  // A motor draws most as it starts, which would dim the lamp.
      code_.add(axis.timed_from_ms, kNowMs, tuning_.start_lag_ms);
    });
    code_.set(axis.power, axis.wanted_power);
    code_.add(axis.edges_past_target, axis.edges_past_target, axis.start_peg_edges);
    code_.set(axis.changed_ms, kNowMs);
    code_.place(done);
  }

  void enter_phase(Meter phase, int passes) {
    code_.set(kMeter, phase);
    code_.set(kPassesLeft, passes);
  }

  void begin_sum(Meter phase, int samples) {
    code_.set(kSum, 0);
    enter_phase(phase, samples);
  }

  void run_meter() {
    const Label done = code_.label();
    code_.when(kPassesLeft > 0, [&] {
      read_sensor(kLightPort, kReading);
      code_.add(kSum, kSum, kReading);
      code_.subtract(kPassesLeft, kPassesLeft, 1);
      code_.jump_if(kPassesLeft > 0, done);
    });
    code_.when(is(kMeter, kIdle), [&] {
      code_.jump_if(kNowMs < kStrokeEndMs, done);
      code_.set(kPliersPower, 0);
      code_.jump(done);
    });
    code_.when(is(kMeter, tuning_.own_light ? kLit : kDarkAfter), [&] {
      code_.jump_if(is_not(kHasLook, 0), done);
      code_.set(kHasLook, 1);
      code_.set(kLookBefore, kSumBefore);
      code_.set(kLookLit, kSumLit);
      code_.set(kLookAfter, kSum);
      code_.add(kLooksDone, kLooksDone, 1);
      code_.set(kMeter, kIdle);
    });
    if (!tuning_.own_light) work_lamp();
    code_.place(done);
  }

  /// The phases are tested in reverse order, so that one pass advances by only one phase.
  void work_lamp() {
    const int lamp_passes = (tuning_.lamp_ms + kPassMs - 1) / kPassMs;
    code_.when(is(kMeter, kCooling), [&] { begin_sum(kDarkAfter, dark_samples(tuning_)); });
    code_.when(is(kMeter, kLit), [&] {
      code_.set(kSumLit, kSum);
      code_.set(kPliersPower, 0);
      enter_phase(kCooling, lamp_passes);
    });
    code_.when(is(kMeter, kDarkBefore), [&] {
      code_.set(kSumBefore, kSum);
      code_.set(kPliersPower, forward_power(tuning_, kPliers));
      enter_phase(kWarming, lamp_passes);
    });
  }

  void run_tasks(std::span<const Task> tasks, int first_task) {
    const Label load = code_.label();
    const Label in_place = code_.label();
    const Label next = code_.label();
    const Label wait = code_.label();
    code_.place(load);
    code_.when(is(kStage, kUnloaded), [&] { load_task(tasks, first_task, wait); });
    code_.jump_if(kTaskKind >= kInPlace, in_place);
    run_travel(next, wait);
    code_.place(in_place);
    run_in_place(wait);
    code_.place(next);
    code_.set(kStage, kUnloaded);
    code_.jump(load);
    code_.place(wait);
  }

  void load_task(std::span<const Task> tasks, int first_task, Label wait) {
    const Label loaded = code_.label();
    code_.jump_if(kTasksLoaded >= first_task + static_cast<int>(tasks.size()), wait);
    std::optional<int> previous;
    for (int number = first_task; const Task& task : tasks) {
      const int time_ms = std::min<int>(task.time_ms, INT16_MAX);
      const int rest = packed(task.kind, task.stroke_power, time_ms, time_ms >> 8);
      code_.set(kAxisTargets, packed(task.powers[kX], task.powers[kY], -2 * task.pegs[kX], -2 * task.pegs[kY]));
      if (std::exchange(previous, rest) != rest) code_.set(kTask, rest);
      if (&task != &tasks.back()) code_.jump_if(is(kTasksLoaded, number++), loaded);
    }
    code_.place(loaded);
    code_.add(kTasksLoaded, kTasksLoaded, 1);
    code_.set(kLimitMs, kTaskTimeMs);
    code_.set(kStage, kLoaded);
  }

  void wait_for_pliers(Label wait) {
    code_.jump_if(is_not(kMeter, kIdle), wait);
    code_.jump_if(kNowMs < kLampColdMs, wait);
  }

  void run_travel(Label next, Label wait) {
    code_.when(is_not(kTaskKind, kTravelAndLook), [&] {
      code_.jump_if(is(kAnyWanted, 0), next);
      code_.jump(wait);
    });
    code_.when(is(kStage, kLoaded), [&] {
      wait_for_pliers(wait);
      for (const Axis& axis : kAxis) {
        code_.jump_if(is_not(axis.power, axis.wanted_power), wait);
        code_.jump_if(axis.edges_past_target < -1, wait);
      }
      tuning_.own_light ? enter_phase(kWarming, 0) : begin_sum(kDarkBefore, dark_samples(tuning_));
      code_.set(kStage, kBegun);
    });
    code_.jump_if(is_not(kAnyWanted, 0), wait);
    code_.jump_if(kPassesLeft > 0, wait);
    code_.jump_if(is_not(kMeter, kWarming), wait);
    begin_sum(kLit, lit_samples(tuning_));
    code_.jump(next);
  }

  void run_in_place(Label wait) {
    code_.when(is(kStage, kLoaded), [&] {
      wait_for_pliers(wait);
      code_.subtract(kSpanMs, kNowMs, rest_ms_);
      for (const Axis& axis : kAxis) code_.jump_if(axis.changed_ms > kSpanMs, wait);
      end_if(is(kTaskKind, kFinish), LegEnd::kDone);
      code_.set(kStage, kBegun);
      code_.add(kLimitMs, kLimitMs, kNowMs);
      code_.when(is_not(kStrokePower, 0), [&] {
        code_.set(kPliersPower, kStrokePower);
        code_.add(kStrokeEndMs, kNowMs, tuning_.stroke_ms);
        code_.add(kLampColdMs, kNowMs, tuning_.stroke_ms + tuning_.lamp_ms);
      });
    });
    code_.jump_if(kNowMs < kLimitMs, wait);
  }

  Tuning tuning_;
  std::span<const Task> tasks_;
  int first_task_;
  /// This long after braking, the brick has counted the last edge that a carriage can slide over.
  int rest_ms_ = tuning_.settle_ms + kPassMs;
};

}  // namespace

Command slice_command(const Leg& leg, std::span<const Task> tasks, int first_task, int sequence_number) {
  for (std::size_t count = std::min(tasks.size(), kMostTasksPerSlice);; --count) {
    Command command = LegLoop(leg, tasks.first(count), first_task).write(sequence_number);
    if (count <= 1 || kCommandHeader + command.code.size() <= kLargestFrame) return command;
  }
}

}  // namespace ttt::hal::ev3
