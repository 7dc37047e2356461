#pragma once

#include <array>
#include <vector>

#include "hal/core/leg.hpp"
#include "hal/ev3/frames.hpp"

namespace ttt::hal::ev3 {

/// How long one command runs. The brick runs one while the next waits, and a stop waits behind both, so two must fit
/// in 500 ms; and one must outlast a slow round trip of 150 ms, in which the next is sent.
constexpr int kSliceMs = 210;
/// The loop's pace, at which it also samples the light.
constexpr int kPassMs = 3;
/// If two passes are further apart than this while anything is under way, a carriage may have braked too late or a
/// peg's time be more than a tenth out. The leg then ends as kInterrupted.
constexpr int kLongestGapMs = 22;
/// The most pegs in one step, so that its edges fit a byte.
constexpr int kMostPegs = 60;

/// A step in the form that the brick's loop takes.
struct Task {
  int kind = 0;
  std::array<int, kAxisCount> powers{};
  std::array<int, kAxisCount> pegs{};
  int stroke_power = 0;
  int time_ms = 0;
};

/// The power that moves an axis away from home, or opens the pliers.
[[nodiscard]] int forward_power(const Tuning& tuning, Motor motor);
[[nodiscard]] int lit_samples(const Tuning& tuning);
[[nodiscard]] int dark_samples(const Tuning& tuning);

/// The tasks of a leg, of which the last is to finish. Throws `leg_too_long` beyond kMostPegs.
[[nodiscard]] std::vector<Task> tasks_of(const Leg& leg);

/// Sets the state up, and leaves `baton`. It starts no motor.
[[nodiscard]] Command opening_command(const Leg& leg, int baton);

/// Runs the leg for kSliceMs, as LegRunner would, if it finds `baton`; it leaves the number after that. `tasks` begins
/// with the one numbered `first_task`, which the brick must have reached.
[[nodiscard]] Command slice_command(const Leg& leg, std::span<const Task> tasks, int first_task, int baton);

/// Brakes the axes. The pliers coast: holding their position would feed the lamp.
void stop_motors(Assembler& code);
/// Forgets presses of the Run button. `scratch` is any byte.
void forget_run_button(Assembler& code, Variable scratch);

}  // namespace ttt::hal::ev3
