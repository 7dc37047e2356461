#pragma once

#include <array>
#include <vector>

#include "hal/core/leg.hpp"
#include "hal/ev3/slice_loop.hpp"

namespace ttt::hal::ev3 {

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

/// Returns the mode that the leg needs the light sensor in, or kKeepMode if it has no look.
[[nodiscard]] int light_mode_of(const Leg& leg);

/// Returns the tasks of a leg, of which the last is to finish. Throws `leg_too_long` beyond kMostPegs.
[[nodiscard]] std::vector<Task> tasks_of(const Leg& leg);

/// Returns the command that sets the leg's state up and stores `sequence_number`. It starts no motor.
[[nodiscard]] Command opening_command(const Leg& leg, int sequence_number);

/// Returns a command that runs the leg for kSliceMs, as LegRunner would. It does nothing unless `sequence_number` is
/// stored, and stores the next one. `tasks` begins with the one numbered `first_task`, which the brick must have
/// reached.
[[nodiscard]] Command slice_command(const Leg& leg, std::span<const Task> tasks, int first_task, int sequence_number);

}  // namespace ttt::hal::ev3
