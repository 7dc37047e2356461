#pragma once

#include <cstdint>

#include "base/error.hpp"
#include "motion/head/machine.hpp"

/// These describe what the head does once it has arrived, as a hal::Move in which no axis runs.
namespace ttt::motion::head {

/// Returns the work of a move that reads the light, by the lamp or by the sensor's own light as the machine says.
[[nodiscard]] hal::Move look_work(const Machine& machine);
[[nodiscard]] hal::Move stroke_work(const Machine& machine, bool open);
/// Returns a deadline for a move whose motors run for at most `running_ms`.
[[nodiscard]] std::uint16_t deadline_for(const hal::Move& move, double running_ms);

/// Rounds a time for a field of a move.
[[nodiscard]] std::uint16_t move_ms(double time_ms);

/// Returns what the sensor saw during a move of look_work().
[[nodiscard]] hal::LightReading reading_of(const Machine& machine, const hal::MoveReport& report);
/// Returns the waypoint at the end of a move's work, for a head that came to `at` and braked after `braked_ms`.
[[nodiscard]] Waypoint after_work(const Machine& machine, const hal::Move& move, Point at, double braked_ms);

/// Returns the fault for a leg or a move that ran out of time, was interrupted or was stopped.
[[nodiscard]] Error cut_short(hal::LegEnd end, int deadline_ms);

}  // namespace ttt::motion::head
