#pragma once

#include <vector>

#include "exhibition/routes.hpp"

namespace ttt::exhibition {

/// Returns the routes under /api/workshop/. None of them moves a motor or changes a file. Raising `leave` ends their
/// work.
[[nodiscard]] std::vector<Route> workshop_routes(const StrategyFolder& strategies, const StopFlag& leave);

}  // namespace ttt::exhibition
