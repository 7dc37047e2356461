#pragma once

#include <optional>

#include "controller/checkup/workbench.hpp"

namespace ttt::controller {

/// Runs the checks "room_light", "noise", "lamp_warm_up", "contrast" and "passing_looks", as far as they apply. Returns
/// the references as the corrected config reads them, or nothing if the robot cannot see well enough to go on.
[[nodiscard]] std::optional<vision::References> survey_light(Workbench& bench);

}  // namespace ttt::controller
