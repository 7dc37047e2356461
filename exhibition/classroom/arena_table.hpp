#pragma once

#include <string>
#include <vector>

#include "game/tournament.hpp"

/// These functions write an arena's table in each of its forms. None ends with a newline.
namespace ttt::exhibition {

[[nodiscard]] std::string arena_text(const std::vector<game::Standing>& standings);
[[nodiscard]] std::string arena_csv(const std::vector<game::Standing>& standings);
/// Returns one object a line, and then a summary.
[[nodiscard]] std::string arena_json(const game::Tournament& tournament, Seed seed);

[[nodiscard]] long long games_played(const game::Tournament& tournament);

}  // namespace ttt::exhibition
