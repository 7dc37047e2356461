#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "game/catalogue.hpp"

namespace ttt::game {

struct ArenaOptions {
  Seed seed = 1;
  /// Each pair of entries plays this many games in each seat.
  int games = 50;
  /// These options go to every entry. Their `on_print` is called from several threads, and their `stop` ends the whole
  /// arena with the fault `stopped`.
  StrategyOptions strategy;
  /// This is called, from several threads, as each share of the games is finished.
  std::function<void(std::size_t done, std::size_t total)> on_progress;
};

struct Standing {
  std::string name;
  /// Ranks start at 1. Entries with equal points share a rank.
  int rank = 0;
  long long wins = 0;
  long long draws = 0;
  /// The losses include the forfeits.
  long long losses = 0;
  long long forfeits = 0;
  /// The error that caused the entry's first forfeit.
  std::optional<Error> problem;

  [[nodiscard]] long long games() const { return wins + draws + losses; }
  [[nodiscard]] long long points() const { return 2 * wins + draws; }
};

/// Returns `named` with each folder replaced by its strategy files, in order of name. Throws for a name that stands for
/// nothing, which is a slip of the caller and not a broken entry.
[[nodiscard]] std::vector<std::string> arena_entries(const std::vector<std::string>& named);

/// Plays every entry against every other on all cores, and returns the best first. The result depends on the seed, and
/// not on the number of cores. An entry that fails loses that game. One that cannot be loaded, runs out of time or
/// fails five games in a row forfeits the rest of that match.
[[nodiscard]] std::vector<Standing> play_arena(const std::vector<std::string>& entries, const ArenaOptions& options);

}  // namespace ttt::game
