#pragma once

#include "base/json_value.hpp"
#include "controller/result.hpp"

/// Reads a turn's result back from a log, where result_json() wrote it.
namespace ttt::replay {

/// These throw `log_damaged`.
[[nodiscard]] controller::TurnResult read_result(const JsonValue& fields);
[[nodiscard]] vision::BoardReading read_cells(const JsonValue& text);

}  // namespace ttt::replay
