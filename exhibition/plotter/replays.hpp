#pragma once

#include <string>
#include <vector>

#include "exhibition/routes.hpp"

namespace ttt::exhibition {

/// `GET /api/turns` and `GET /api/turn`, for the turns in a log or a folder of logs.
[[nodiscard]] std::vector<Route> replay_routes(std::string path);

}  // namespace ttt::exhibition
