// The firmware's own moves by degrees have no deadline, and end in a hold that turns the motor back. So a loop reads
// the encoders, and steers with timed powers.

#include "hal/ev3/rotation_run.hpp"

#include <cstdlib>

#include "hal/ev3/work_loop.hpp"

namespace ttt::hal::ev3 {
namespace {

using enum Type;
using state::kNowMs;
using state::kPower;

// These variables hold the state of a rotation, beside those of slice_state.hpp and work_loop.hpp.
struct Shaft {
  Variable running;
  Variable stalled;
  Variable count;
  Variable first_count;
  /// The motor has come this far towards its goal, and last got further at `advanced_ms`.
  Variable furthest;
  Variable advanced_ms;
  /// This follows the degrees done with a delay of kSmoothingMs, so the gap between them shows the speed.
  Variable trailing;
};

consteval Shaft shaft(int index) {
  const int rest = 32 + 16 * index;
  return {.running = global(k8, 4 + index),
          .stalled = global(k8, 6 + index),
          .count = global(k32, 20 + 4 * index),
          .first_count = global(k32, rest),
          .furthest = global(k32, rest + 4),
          .advanced_ms = global(k32, rest + 8),
          .trailing = global(kFloat, rest + 12)};
}
constexpr std::array<Shaft, kAxisCount> kShaft{shaft(kX), shaft(kY)};
constexpr Variable kAnyRunning = global(k16, 4);
constexpr Variable kAnyStalled = global(k16, 6);
constexpr Variable kLastPassMs = global(k32, 8);

/// The gap between the degrees done and Shaft::trailing shrinks by this share in the present pass.
constexpr Variable kCatchUp = local(kFloat, 16);
constexpr Variable kWanted = local(kFloat, 20);
/// This shares its bytes with kSpanMs.
constexpr Variable kScratch = local(kFloat, 0);

constexpr float kSmoothingMs = 12;
/// No power changes between two slices, which are about this far apart, so a motor brakes that much earlier.
constexpr float kUnsteeredMs = 10;
constexpr float kLeastPercent = 8;
constexpr float kPercentPerDegree = 2;
/// The power rises while the motor stands still, so that friction cannot hold it short of its goal.
constexpr float kPercentPerStillMs = 0.5;

class RotationLoop final : public moves::WorkLoop {
 public:
  explicit RotationLoop(const Rotation& rotation) : WorkLoop(rotation.then), rotation_(rotation) {}

 private:
  void write_pass() override {
    code_.when(is(moves::kStage, moves::kUnstarted), [&] {
      code_.set(kNowMs, 0);
      code_.set(moves::kStage, moves::kTravelling);
    });
    code_.subtract(kSpanMs, kNowMs, kLastPassMs);
    code_.set(kLastPassMs, kNowMs);
    code_.set(kCatchUp, kSpanMs);
    code_.multiply(kCatchUp, kCatchUp, real(1 / kSmoothingMs));
    code_.when(kCatchUp > real(1), [&] { code_.set(kCatchUp, real(1)); });
    for (const Motor axis : kAxes) {
      code_.emit(Op::kGetCount, {kLayer, static_cast<int>(axis), kShaft[axis].count});
      if (rotation_.axes[axis].degrees != 0) code_.when(is_not(kShaft[axis].running, 0), [&] { steer(axis); });
    }
    code_.when(is(kAnyRunning, 0), [&] { run_stages(kAnyStalled); });
  }

  void steer(Motor motor) {
    const Shaft& shaft = kShaft[motor];
    const AxisRotation& goal = rotation_.axes[motor];
    const bool forwards = goal.degrees > 0;
    const Label finished = code_.label();
    const Label done = code_.label();
    constexpr Variable kDegreesDone = kSpanMs;
    code_.set(kPower[motor], 0);
    code_.subtract(kDegreesDone, forwards ? shaft.count : shaft.first_count,
                   forwards ? shaft.first_count : shaft.count);
    code_.jump_if(kDegreesDone >= std::abs(goal.degrees) - kArrivedDegrees, finished);
    code_.when(kDegreesDone > shaft.furthest, [&] {
      code_.set(shaft.furthest, kDegreesDone);
      code_.set(shaft.advanced_ms, kNowMs);
    });
    find_way_beyond_coasting(shaft, goal, kDegreesDone);

    constexpr Variable kStillMs = kSpanMs;
    code_.subtract(kStillMs, kNowMs, shaft.advanced_ms);
    code_.when(kStillMs < rotation_.stall_ms, [&] {
      code_.when(kWanted > 0, [&] { choose_power(motor, kStillMs); });
      code_.jump(done);
    });
    code_.set(shaft.stalled, 1);
    code_.place(finished);
    code_.set(shaft.running, 0);
    code_.place(done);
  }

  /// Leaves in kWanted how many degrees would remain if the motor braked now.
  void find_way_beyond_coasting(const Shaft& shaft, const AxisRotation& goal, Variable degrees_done) {
    code_.set(kReading, degrees_done);
    code_.subtract(kWanted, real(static_cast<float>(std::abs(goal.degrees))), kReading);
    code_.subtract(kReading, kReading, shaft.trailing);
    code_.multiply(kScratch, kReading, kCatchUp);
    code_.add(shaft.trailing, shaft.trailing, kScratch);
    code_.multiply(kReading, kReading, real((static_cast<float>(goal.coast_ms) + kUnsteeredMs) / kSmoothingMs));
    code_.subtract(kWanted, kWanted, kReading);
  }

  void choose_power(Motor motor, Variable still_ms) {
    const AxisRotation& goal = rotation_.axes[motor];
    const Operand most = real(static_cast<float>(usable_power(std::abs(goal.power_percent))));
    code_.multiply(kWanted, kWanted, real(kPercentPerDegree));
    code_.add(kWanted, kWanted, real(kLeastPercent));
    code_.set(kReading, still_ms);
    code_.multiply(kReading, kReading, real(kPercentPerStillMs));
    code_.add(kWanted, kWanted, kReading);
    code_.when(kWanted > most, [&] { code_.set(kWanted, most); });
    code_.set(kPower[motor], kWanted);
    if (goal.degrees < 0) code_.subtract(kPower[motor], 0, kPower[motor]);
  }

  const Rotation& rotation_;
};

}  // namespace

int RotationRun::light_mode() const { return moves::light_mode_for(rotation_.then); }

Command RotationRun::opening(int sequence_number) const {
  Assembler code;
  begin_opening(code, light_mode());
  for (const Motor axis : kAxes) {
    // This instruction takes a port's number, where the others take a mask.
    code.emit(Op::kGetCount, {kLayer, static_cast<int>(axis), kShaft[axis].first_count});
    code.set(kShaft[axis].count, kShaft[axis].first_count);
    if (rotation_.axes[axis].degrees != 0) code.set(kShaft[axis].running, 1);
  }
  return end_opening(code, sequence_number);
}

Command RotationRun::slice(int sequence_number) const { return RotationLoop(rotation_).write(sequence_number); }

bool RotationRun::take_state(const Reply& reply, LegEnd end, Motor /*axis*/) {
  if (end == LegEnd::kPushed) return false;
  report_.then.end = end;
  for (const Motor axis : kAxes) {
    const Shaft& shaft = kShaft[axis];
    const int count = reply.integer(shaft.count);
    report_.axes[axis] = {.degrees = static_cast<int>(std::int64_t{count} - reply.integer(shaft.first_count)),
                          .count = count,
                          .stalled = reply.integer(shaft.stalled) != 0};
  }
  light_value_missing_ = !moves::take_look(reply, rotation_.then, report_.then);
  return true;
}

}  // namespace ttt::hal::ev3
