#pragma once

#include <vector>

#include "motion/head_path.hpp"
#include "replay/recorded_turn.hpp"

/// These functions make a recorded turn ready to draw.
namespace ttt::replay {

/// Returns where the controller believed the head to be, with times from the start of the turn. Throws `log_damaged`.
[[nodiscard]] std::vector<motion::Waypoint> head_path(const RecordedTurn& turn);

/// Returns one object, with lengths in millimetres from the home end stops and times from the start of the turn:
///
///     status, board, move, rule, outcome, code, message   as `ttt turn --json` prints them
///     line, at, simulated, seed, strategy, robot_s
///     confidence   [9 numbers from 0 to 1], or null
///     scan         null, or {cells: [9], slack: [9], headroom, robot: {value, low, high}, visitor: ..., empty: ...}
///     phases       [{name, start_ms, end_ms}]
///     path         [{ms, x, y, event}], to be joined by straight lines; event is "look", "open", "close" or null
///     chosen       the cell that the strategy chose, even if the piece never got there, or null
///     battery_volts, has_picture
///     light        {passes, headroom, platform, drop, trouble}, as in TurnReadings
///
/// Throws `log_damaged`.
[[nodiscard]] JsonObject turn_view(const RecordedTurn& turn);

}  // namespace ttt::replay
