#pragma once

#include <vector>

#include "motion/head_path.hpp"
#include "replay/recorded_turn.hpp"

/// A recorded turn, ready to draw.
namespace ttt::replay {

/// Where the controller believed the head to be, with times from the start of the turn. Throws `log_damaged`.
[[nodiscard]] std::vector<motion::Waypoint> head_path(const RecordedTurn& turn);

/// One object, with lengths in millimetres from the home end stops and times from the start of the turn:
///
///     status, board, move, rule, outcome, code, message   as `ttt turn --json` prints them
///     line, at, simulated, seed, strategy, robot_s
///     confidence   [9 numbers from 0 to 1], or null
///     scan         null, or {cells: [9], slack: [9], headroom, robot: {value, low, high}, visitor: ..., empty: ...}
///     phases       [{name, start_ms, end_ms}]
///     path         [{ms, x, y, event}], to be joined by straight lines; event is "look", "open", "close" or null
///
/// Throws `log_damaged`.
[[nodiscard]] JsonObject turn_view(const RecordedTurn& turn);

}  // namespace ttt::replay
