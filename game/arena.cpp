#include "game/arena.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <filesystem>

#include "base/error_codes.hpp"
#include "base/parallel.hpp"
#include "game/error_codes.hpp"
#include "game/strategy_files.hpp"

namespace ttt::game {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostEntries = 500;
constexpr int kMostFailuresInARow = 5;
/// A long match is cut into this many parts at most, so that even two entries keep the cores busy.
constexpr int kMostParts = 16;
constexpr int kLeastGamesInPart = 1000;

/// An entry during one match, with a strategy of its own so that no match affects another.
class Player {
 public:
  Player(const std::string& named, const StrategyOptions& options) {
    try {
      strategy_ = make_strategy(named, options);
    } catch (const Error& error) {
      record.problem = error;
    }
  }

  [[nodiscard]] bool withdrawn() const { return !strategy_; }

  /// Returns the entry's move, or nothing if its strategy fails.
  std::optional<Cell> move(const Board& board, Random& random) {
    try {
      return ask(*strategy_, board, random).cell;
    } catch (const Error& error) {
      if (error.error_code() == codes::kStopped) throw;
      if (!record.problem) record.problem = error;
      if (error.error_code() == codes::kStrategyTimeout || ++failures_ == kMostFailuresInARow) strategy_.reset();
      return std::nullopt;
    }
  }

  void finish(long long Standing::* result) {
    ++(record.*result);
    failures_ = 0;
  }

  void forfeit(Player& other) {
    ++record.forfeits;
    ++record.losses;
    if (!other.withdrawn()) ++other.record.wins;
  }

  Standing record;

 private:
  std::unique_ptr<Strategy> strategy_;
  int failures_ = 0;
};

void play_game(Player& first, Player& second, Random& random) {
  if (first.withdrawn()) first.forfeit(second);
  if (second.withdrawn()) second.forfeit(first);
  if (first.withdrawn() || second.withdrawn()) return;

  Player* mover = &first;
  Player* waiter = &second;
  for (Board board;; board = board.swapped(), std::swap(mover, waiter)) {
    const std::optional<Cell> cell = mover->move(board, random);
    if (!cell) return mover->forfeit(*waiter);
    board = board.with(*cell, Piece::kRobot);
    if (const std::optional<Outcome> result = outcome(board)) {
      mover->finish(result == Outcome::kDraw ? &Standing::draws : &Standing::wins);
      waiter->finish(result == Outcome::kDraw ? &Standing::draws : &Standing::losses);
      return;
    }
  }
}

struct Match {
  std::array<std::size_t, 2> entries;
  int games = 0;
  std::array<Standing, 2> records;
};

std::vector<Match> schedule(std::size_t entries, int games) {
  const int parts = std::clamp(games / kLeastGamesInPart, 1, kMostParts);
  std::vector<Match> matches;
  for (std::size_t one = 0; one < entries; ++one) {
    for (std::size_t other = one + 1; other < entries; ++other) {
      for (int part = 0; part < parts; ++part) matches.push_back({{one, other}, (games + part) / parts});
    }
  }
  return matches;
}

void play_match(Match& match, const std::vector<std::string>& entries, const StrategyOptions& options, Seed seed) {
  Player one(entries[match.entries[0]], options);
  Player other(entries[match.entries[1]], options);
  Random random(seed);
  for (int game = 0; game < match.games; ++game) {
    if (options.stop != nullptr && options.stop->raised()) throw fault(codes::kStopped, "The arena was stopped.", "");
    play_game(one, other, random);
    play_game(other, one, random);
  }
  match.records = {one.record, other.record};
}

void add(Standing& total, const Standing& part) {
  total.wins += part.wins;
  total.draws += part.draws;
  total.losses += part.losses;
  total.forfeits += part.forfeits;
  if (!total.problem) total.problem = part.problem;
}

std::vector<std::string> entries_in_folder(const std::string& folder) {
  const StrategyFiles files = list_strategy_files(folder);
  if (files.strategies.empty()) {
    throw bad_input(codes::kNoStrategies,
                    files.problem ? fmt::format("Cannot read the folder {}: {}.", folder, files.problem.message())
                                  : fmt::format("The folder {} holds no strategy.", folder),
                    "Put the .toml, .lua and .py files directly in it.");
  }
  return {files.strategies.begin(), files.strategies.end()};
}

}  // namespace

std::vector<std::string> arena_entries(const std::vector<std::string>& named) {
  std::vector<std::string> entries;
  for (const std::string& name : named) {
    std::error_code ignored;
    const bool built_in = std::ranges::count(built_ins(), name, &BuiltIn::name) > 0;
    if (!built_in && fs::is_directory(name, ignored)) {
      std::ranges::copy(entries_in_folder(name), std::back_inserter(entries));
      continue;
    }
    if (!fs::exists(name, ignored)) static_cast<void>(make_strategy(name));
    entries.push_back(name);
  }
  if (entries.size() < 2 || entries.size() > kMostEntries) {
    throw bad_input(codes::kBadCall,
                    fmt::format("An arena needs 2 to {} strategies, not {}.", kMostEntries, entries.size()),
                    "Name strategies or folders of them, as in `ttt arena class/ flat`.");
  }
  return entries;
}

std::vector<Standing> play_arena(const std::vector<std::string>& entries, const ArenaOptions& options) {
  std::vector<Match> matches = schedule(entries.size(), options.games);
  std::atomic<std::size_t> done{0};
  for_each_in_parallel(matches.size(), [&](std::size_t at) {
    play_match(matches[at], entries, options.strategy, derive_seed(options.seed, at));
    if (options.on_progress) options.on_progress(++done, matches.size());
  });

  std::vector<Standing> standings;
  standings.reserve(entries.size());
  for (const std::string& entry : entries) standings.push_back({.name = entry});
  for (const Match& match : matches) {
    add(standings[match.entries[0]], match.records[0]);
    add(standings[match.entries[1]], match.records[1]);
  }
  std::ranges::stable_sort(standings, std::greater(), &Standing::points);
  for (std::size_t at = 0; at < standings.size(); ++at) {
    const bool tied = at > 0 && standings[at].points() == standings[at - 1].points();
    standings[at].rank = tied ? standings[at - 1].rank : static_cast<int>(at) + 1;
  }
  return standings;
}

}  // namespace ttt::game
