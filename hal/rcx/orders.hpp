#pragma once

// Packs a leg into orders for the brick, and unpacks what the brick answers, as layout.hpp describes.

#include <optional>
#include <vector>

#include "hal/rcx/layout.hpp"

namespace ttt::hal::rcx {

/// The orders for a leg's steps. The last is kEndOrder.
[[nodiscard]] std::vector<int> orders_for(const Leg& leg);
/// For kQuietTicks, if the leg homes.
[[nodiscard]] std::optional<int> quiet_ticks(const Leg& leg);
/// For kBeats.
[[nodiscard]] int deadline_ticks(const Leg& leg);

[[nodiscard]] bool moves(int order, Motor axis);
[[nodiscard]] bool has_result(int order);

void unpack_result(int order, int result, LegReport& report);
/// Returns false if no task could have left that status.
[[nodiscard]] bool unpack_status(int status, LegReport& report);
[[nodiscard]] PegTimes unpack_times(Motor axis, int times, int regains, double unit_ms);

}  // namespace ttt::hal::rcx
