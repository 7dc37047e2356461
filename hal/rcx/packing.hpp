#pragma once

// These pack the steps of a leg for the brick, and unpack what the brick answers, as layout.hpp describes.

#include <optional>
#include <vector>

#include "hal/rcx/layout.hpp"

namespace ttt::hal::rcx {

/// One step may become several packed ones. The last of all is kPackedEnd.
[[nodiscard]] std::vector<int> pack_steps(const Leg& leg);
/// Returns the value for kQuietTicks, if the leg homes.
[[nodiscard]] std::optional<int> quiet_ticks(const Leg& leg);
/// Returns the value that kLoopCount starts with.
[[nodiscard]] int deadline_ticks(const Leg& leg);

[[nodiscard]] bool drives(int packed, Motor axis);
[[nodiscard]] bool has_result(int packed);

void unpack_result(int packed, int result, LegReport& report);
/// Returns false if no task could have left that status.
[[nodiscard]] bool unpack_status(int status, LegReport& report);
[[nodiscard]] PegTimes unpack_times(Motor axis, int times, int regains, double unit_ms);

}  // namespace ttt::hal::rcx
