#pragma once

#include "controller/result.hpp"
#include "hal/record/value.hpp"

/// Reads a turn's result back from a log, where result_json() wrote it.
namespace ttt::replay {

/// These throw `log_damaged`.
[[nodiscard]] controller::TurnResult read_result(const hal::record::Value& fields);
[[nodiscard]] vision::BoardReading read_cells(const hal::record::Value& text);

}  // namespace ttt::replay
