#pragma once

#include <string>
#include <vector>

#include "game/tournament.hpp"

namespace ttt::game {

/// A built-in strategy's name never stands for a folder.
[[nodiscard]] bool names_a_folder(const std::string& named);

/// Returns a folder's strategy files in order of name. Throws if there are none, or more than 500.
[[nodiscard]] std::vector<std::string> strategies_in(const std::string& folder);

/// Warns of each visible thing that strategies_in() leaves out of the folders among `named`, and returns the warnings.
std::vector<std::string> warn_of_files_passed_over(const std::vector<std::string>& named);

/// Returns `named` with each folder replaced by its strategy files, in order of name. Throws for a name that stands for
/// nothing, which is a slip of the caller and not a broken entry.
[[nodiscard]] std::vector<std::string> arena_entries(const std::vector<std::string>& named);

/// Returns an entrant for each text that make_strategy() takes.
[[nodiscard]] std::vector<Entrant> entrants_named(const std::vector<std::string>& entries);

}  // namespace ttt::game
