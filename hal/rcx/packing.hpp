#pragma once

// These pack the steps of a leg for the brick, and unpack what the brick answers, as layout.hpp describes.

#include <optional>
#include <vector>

#include "hal/rcx/layout.hpp"

namespace ttt::hal::rcx {

/// One step may become several packed ones, and the last of all is kPackedEnd. `loop_ms` is the brick's pace.
[[nodiscard]] std::vector<int> pack_steps(const Leg& leg, double loop_ms);
/// Returns the value for kDeadlineTicks.
[[nodiscard]] int deadline_ticks(const Leg& leg);

[[nodiscard]] bool drives(int packed, Motor axis);
[[nodiscard]] bool has_result(int packed);
/// Returns the axes that these steps drive, in the order in which they should come to their last pegs.
[[nodiscard]] std::vector<Motor> axes_in_order_of_arrival(const std::vector<int>& packed_steps);

void unpack_result(int packed, int result, LegReport& report);
/// These return false for any other kind of status. `unit_ms` is the unit of the brick's peg times.
[[nodiscard]] bool unpack_usual_status(int status, double unit_ms, LegReport& report);
[[nodiscard]] bool unpack_end_status(int status, LegReport& report);
/// Sets the shortest and the longest of `times`.
void unpack_times(int packed_times, double unit_ms, PegTimes& times);
[[nodiscard]] std::uint16_t unpack_regain(int regain, double unit_ms);

}  // namespace ttt::hal::rcx
