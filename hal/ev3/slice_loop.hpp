#pragma once

#include "hal/ev3/frames.hpp"
#include "hal/ev3/slice_state.hpp"

namespace ttt::hal::ev3 {

/// One slice runs for this long. The brick runs one while the next waits, and a stop waits behind both, so two must fit
/// in 500 ms; and one must outlast a slow round trip of 150 ms, in which the next is sent.
constexpr int kSliceMs = 210;
/// The loop makes a pass, and samples the light, this often.
constexpr int kPassMs = 3;
/// If two passes are further apart than this while anything is under way, a carriage may have braked too late or a
/// peg's time be more than a tenth out. The leg or move then ends as kInterrupted.
constexpr int kLongestGapMs = 22;
/// After an edge a switch is ignored for this long, which outlasts its bounce.
constexpr int kHoldOffMs = 21;

/// Writes the loop of a slice, which keeps the time and the deadline and passes state::kPower on to the motors. A
/// subclass writes what a pass does in between.
class SliceLoop {
 public:
  /// Returns a command that runs the loop for kSliceMs. It does nothing unless `sequence_number` is stored, and stores
  /// the next one. Call this only once.
  [[nodiscard]] Command write(int sequence_number);

 protected:
  // A pass may overwrite these locals, and has the bytes from 16 to 26 for its own.
  static constexpr Variable kSpanMs = local(Type::k32, 0);
  static constexpr Variable kReading = local(Type::kFloat, 4);

  explicit SliceLoop(int deadline_ms) : deadline_ms_(deadline_ms) {}
  ~SliceLoop() = default;

  virtual void write_pass() = 0;

  void end_if(const Condition& condition, LegEnd end, Motor axis = kX);
  void read_sensor(int port, Variable to);
  /// Jumps to `no_edge` unless the switch differs from `pressed` and `held_until_ms` is past. Otherwise it updates
  /// both.
  void detect_edge(Motor axis, Variable pressed, Variable held_until_ms, int hold_off_ms, Label no_edge);

  Assembler code_;
  /// A jump here ends the leg or move, for the reason that end_if() was given last.
  Label over_ = code_.label();
  Label slice_over_ = code_.label();

 private:
  void keep_time();
  void give_power(Motor motor);

  int deadline_ms_;
};

/// Writes the start of an opening command. It waits until the light sensor is in `light_mode`, unless that is
/// kKeepMode, and clears the state.
void begin_opening(Assembler& code, int light_mode);
/// Starts the clock, stores `sequence_number` and returns the whole command.
[[nodiscard]] Command end_opening(Assembler& code, int sequence_number);

/// Returns the nearest power that a slice can give to a motor: 0, or one whose size is from 2 to 100.
[[nodiscard]] int usable_power(int percent);

/// Runs the motors in `mask` at `power` for `time_ms`, after which they coast. This is the only way that a motor
/// starts.
void run_motors(Assembler& code, int mask, Operand power, Operand time_ms);
/// Shorts the terminals of the motors in `mask` until they are long at rest, without holding their position.
void brake_motors(Assembler& code, int mask);
/// Brakes the axes, and lets the pliers coast.
void stop_motors(Assembler& code);
/// Forgets presses of the Run button. `scratch` is any byte that may be overwritten.
void forget_run_button(Assembler& code, Variable scratch);

}  // namespace ttt::hal::ev3
