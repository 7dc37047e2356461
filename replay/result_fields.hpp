#pragma once

#include "controller/result.hpp"
#include "hal/record/value.hpp"

/// A turn's result as the fields of a log.
namespace ttt::replay {

/// What a replay must arrive at again. It leaves out the message, whose wording is free to change, and the times.
[[nodiscard]] JsonObject essentials(const controller::TurnResult& result);
/// Those and the rest.
[[nodiscard]] JsonObject result_fields(const controller::TurnResult& result);

/// These throw `log_damaged`.
[[nodiscard]] controller::TurnResult read_result(const hal::record::Value& fields);
[[nodiscard]] vision::BoardReading read_cells(const hal::record::Value& text);

}  // namespace ttt::replay
