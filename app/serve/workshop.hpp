#pragma once

#include <vector>

#include "app/serve/routes.hpp"

namespace ttt::app::serve {

/// The routes under /api/workshop/. None of them moves a motor or changes a file. Raising `leave` ends their work.
[[nodiscard]] std::vector<Route> workshop_routes(const Shelf& shelf, const StopFlag& leave);

}  // namespace ttt::app::serve
