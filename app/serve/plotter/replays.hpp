#pragma once

#include <string>
#include <vector>

#include "app/serve/routes.hpp"

namespace ttt::app::serve {

/// `GET /api/turns` and `GET /api/turn`, for the turns in a log or a folder of logs.
[[nodiscard]] std::vector<Route> replay_routes(std::string path);

}  // namespace ttt::app::serve
