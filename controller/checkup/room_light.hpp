#pragma once

#include "controller/checkup/workbench.hpp"

namespace ttt::controller {

/// Runs the check "room_light" for a sensor whose own light stays on. The person shades the sensor over `place`, which
/// shows how much of a reading a shadow can take away. With no answer the config keeps what it had.
void check_room_light(Workbench& bench, const vision::References& references, motion::Place place);

/// Returns the smallest gap between two references, less what must be kept free for a shadow.
[[nodiscard]] double usable_gap(const vision::References& references, const vision::LightRules& rules);

}  // namespace ttt::controller
