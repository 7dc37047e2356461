#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "game/catalogue.hpp"

namespace ttt::game {

struct Entrant {
  std::string name;
  /// This is called once for a script, and at most once a core for any other strategy, from any thread. If it throws an
  /// Error, the entrant forfeits every game.
  std::function<std::unique_ptr<Strategy>(const StrategyOptions&)> make;
};

struct Standing {
  std::string name;
  /// The index among the entrants.
  std::size_t entry = 0;
  /// Ranks start at 1. Of entries with equal points, the one with fewer forfeits is ahead; otherwise they share a rank.
  int rank = 0;
  long long wins = 0;
  long long draws = 0;
  /// The losses include the forfeits.
  long long losses = 0;
  long long forfeits = 0;
  /// The games that the opponent forfeited. They are not wins, and earn nothing.
  long long walkovers = 0;
  /// The error that caused the entry's first forfeit.
  std::optional<Error> problem;

  [[nodiscard]] long long games() const { return wins + draws + losses + walkovers; }
  [[nodiscard]] long long points() const { return 2 * wins + draws; }
};

struct PlayedGame {
  enum class Ending { kWon, kDrawn, kForfeited, kBothForfeited };

  /// The side of the match, 0 or 1, that was to move first.
  std::size_t starter = 0;
  std::vector<Cell> moves;
  Ending ending = Ending::kDrawn;
  /// The side of the match that won or forfeited.
  std::size_t side = 0;
};

/// Games between two entrants. A pair that plays 2,000 games or more in each seat has several matches.
struct Match {
  /// The two sides, as indices into the entrants.
  std::array<std::size_t, 2> entries{};
  std::array<Standing, 2> records;
  /// The first `kept_games` games. The sides take turns to start.
  std::vector<PlayedGame> games;
};

struct TournamentOptions {
  Seed seed = 1;
  /// Each pair of entrants plays this many games in each seat.
  int games = 50;
  /// The moves of this many games of each match are kept.
  std::size_t kept_games = 0;
  /// These options go to every entrant, with the changes of signed_prints(). `on_print` is called from several threads.
  StrategyOptions strategy;
  /// This is called as each match ends, by one thread at a time. All entrants play at about the same pace.
  std::function<void(const Match& match, std::size_t done, std::size_t total)> on_match;
};

struct Tournament {
  /// The best entrant comes first.
  std::vector<Standing> standings;
  std::vector<Match> matches;
  /// Whether `stop` was raised before the end. The tournament then holds the games that were finished.
  bool stopped = false;
};

/// Plays every entrant against every other on all cores. The result depends on the seed, and not on the number of
/// cores. docs/strategies.md gives the rules for forfeits.
[[nodiscard]] Tournament play_tournament(const std::vector<Entrant>& entrants, const TournamentOptions& options);

/// Returns the table after some matches, with the best first.
[[nodiscard]] std::vector<Standing> standings_after(const std::vector<Match>& matches,
                                                    const std::vector<Entrant>& entrants);

}  // namespace ttt::game
