#pragma once

#include <string>
#include <vector>

#include "exhibition/routes.hpp"

namespace ttt::exhibition {

/// Throws `file_unreadable` if there is nothing at a path that the user named for the Replay view.
void require_replays(const std::string& path);

/// Returns `GET /api/turns`, `GET /api/turn` and `GET /api/turn/picture`, for the turns in a log or a folder of logs.
[[nodiscard]] std::vector<Route> replay_routes(std::string path);

}  // namespace ttt::exhibition
