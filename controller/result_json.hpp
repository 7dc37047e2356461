#pragma once

#include "base/json_object.hpp"
#include "controller/result.hpp"

namespace ttt::controller {

/// The places where a turn's result is written. Scripts and stored logs rely on the fields of each.
enum class ResultForm {
  kCommand,  ///< `turn`, `move` and `replay` print the fields that all forms share.
  kLog,      ///< A turn log adds the readings as they were taken, and the time of each phase.
  kReplay,   ///< `GET /api/turn` adds the readings with their margins, or null for those that were not taken.
  kState,    ///< `GET /api/state` adds the readings that were taken, the cells in question and the sound.
};

/// `rules` gives the margins, and so matters only to the last two forms.
[[nodiscard]] JsonObject result_json(const TurnResult& result, ResultForm form = ResultForm::kCommand,
                                     const vision::LightRules& rules = {});

[[nodiscard]] std::vector<int> cell_numbers(game::CellSet cells);

}  // namespace ttt::controller
