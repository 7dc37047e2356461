#pragma once

#include <vector>

#include "exhibition/classroom/class_routes.hpp"
#include "exhibition/routes.hpp"

namespace ttt::exhibition {

/// Returns the routes under /api/workshop/, /api/class/ and /libraries/. None of them moves a motor.
[[nodiscard]] std::vector<Route> workshop_routes(const StrategyFolder& strategies, const ClassOptions& options);

}  // namespace ttt::exhibition
