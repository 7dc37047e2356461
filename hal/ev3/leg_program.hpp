#pragma once

#include <array>
#include <vector>

#include "hal/core/leg.hpp"
#include "hal/ev3/frames.hpp"

namespace ttt::hal::ev3 {

/// One slice runs for this long. The brick runs one while the next waits, and a stop waits behind both, so two must fit
/// in 500 ms; and one must outlast a slow round trip of 150 ms, in which the next is sent.
constexpr int kSliceMs = 210;
/// The loop makes a pass, and samples the light, this often.
constexpr int kPassMs = 3;
/// If two passes are further apart than this while anything is under way, a carriage may have braked too late or a
/// peg's time be more than a tenth out. The leg then ends as kInterrupted.
constexpr int kLongestGapMs = 22;
/// One step has at most this many pegs, so that its edges fit a byte.
constexpr int kMostPegs = 60;

/// A step in the form that the brick's loop takes.
struct Task {
  int kind = 0;
  std::array<int, kAxisCount> powers{};
  std::array<int, kAxisCount> pegs{};
  int stroke_power = 0;
  int time_ms = 0;
};

/// Returns the power that moves an axis away from home, or opens the pliers. Its size is at least 2.
[[nodiscard]] int forward_power(const Tuning& tuning, Motor motor);
[[nodiscard]] int lit_samples(const Tuning& tuning);
[[nodiscard]] int dark_samples(const Tuning& tuning);

/// Returns the tasks of a leg, of which the last is to finish. Throws `leg_too_long` beyond kMostPegs.
[[nodiscard]] std::vector<Task> tasks_of(const Leg& leg);

/// Returns the command that sets the leg's state up and stores `sequence_number`. It starts no motor.
[[nodiscard]] Command opening_command(const Leg& leg, int sequence_number);

/// Returns a command that runs the leg for kSliceMs, as LegRunner would. It does nothing unless `sequence_number` is
/// stored, and stores the next one. `tasks` begins with the one numbered `first_task`, which the brick must have
/// reached.
[[nodiscard]] Command slice_command(const Leg& leg, std::span<const Task> tasks, int first_task, int sequence_number);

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
