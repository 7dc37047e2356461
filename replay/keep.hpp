#pragma once

#include <string>

#include "replay/recorded_turn.hpp"

namespace ttt::replay {

/// Writes a log that holds this one turn and its true board, and copies the turn's pictures and calibration beside it.
/// Returns how many such files the turn has. An existing file is replaced only if it is empty or keeps the same turn.
/// Throws `bad_call`, `file_unwritable` or `log_file_refused`.
std::size_t keep_turn(const RecordedTurn& turn, const game::Board& true_board, const std::string& path);

/// Tells whether the turn got as far as a reading or a picture of the cells.
[[nodiscard]] bool shows_cells(const RecordedTurn& turn);

}  // namespace ttt::replay
