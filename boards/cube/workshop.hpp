#pragma once

#include <string>
#include <vector>

#include "boards/table_kind.hpp"

namespace ttt::boards::cube {

/// Returns what a pupil's page may ask about games for the cube. `pictures` is the folder of numbered pictures.
[[nodiscard]] std::vector<WorkshopTask> workshop_tasks(const std::string& pictures);

}  // namespace ttt::boards::cube
