#pragma once

#include <string>
#include <vector>

#include "game/tournament.hpp"

namespace ttt::game {

/// Returns `named` with each folder replaced by its strategy files, in order of name. Throws for a name that stands for
/// nothing, which is a slip of the caller and not a broken entry.
[[nodiscard]] std::vector<std::string> arena_entries(const std::vector<std::string>& named);

/// Returns an entrant for each text that make_strategy() takes.
[[nodiscard]] std::vector<Entrant> entrants_named(const std::vector<std::string>& entries);

}  // namespace ttt::game
