#pragma once

#include "boards/mole/settings.hpp"
#include "boards/table_kind.hpp"

namespace ttt::boards {

/// Measures each pad under a hovering hand and under a finger. Returns the nine thresholds that lie halfway between,
/// in the order of the cells. Throws the refusals `nobody_there` and `pad_inseparable`.
[[nodiscard]] std::vector<int> calibrate_pads(const MoleSettings& settings, TableHost& host, Person& person,
                                              const StopFlag& stop);

}  // namespace ttt::boards
