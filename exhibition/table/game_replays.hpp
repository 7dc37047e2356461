#pragma once

#include <string>
#include <vector>

#include "boards/table_kind.hpp"
#include "exhibition/routes.hpp"

namespace ttt::exhibition {

/// Returns `GET /api/games`, `/api/game` and `/api/game/film`, for one kind of table in a log or a folder of logs.
[[nodiscard]] std::vector<Route> game_replay_routes(const boards::TableKind& kind, std::string path);

}  // namespace ttt::exhibition
