#include "game/tournament.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>

#include "base/error_codes.hpp"
#include "base/parallel.hpp"
#include "game/error_codes.hpp"
#include "game/prints.hpp"
#include "game/script/scripts.hpp"
#include "game/symmetry.hpp"

namespace ttt::game {
namespace {

using Ending = PlayedGame::Ending;
using Cells = std::vector<std::optional<Cell>>;

constexpr int kMostFailuresInARow = 5;
/// A long match is cut into this many parts at most, so that even two entries keep the cores busy.
constexpr int kMostParts = 16;
constexpr int kLeastGamesInPart = 1000;
/// Scripts that cannot remember a move play this many games side by side, so that they get many boards at a time.
constexpr int kGamesAtOnce = 100;
/// Entrants meet group by group, so that the processes of only two groups are alive at once.
constexpr std::size_t kGroup = 64;

/// An entrant throughout the tournament. A script has one process, and plays its matches one after another in a fixed
/// order, so what it remembers does not depend on the cores. Other strategies have a copy for each match in progress.
class Team {
 public:
  Team(const Entrant& entrant, const StrategyOptions& options)
      : entrant_(entrant), options_(signed_prints(options, entrant.name)) {
    try {
      idle_.push_back(entrant.make(options_));
      script_ = dynamic_cast<ProcessStrategy*>(idle_.back().get());
    } catch (const Error& error) {
      hopeless_ = error;
    }
  }

  [[nodiscard]] ProcessStrategy* script() const { return script_; }
  /// The error that keeps the entrant out of all its remaining games.
  [[nodiscard]] const std::optional<Error>& hopeless() const { return hopeless_; }

  [[nodiscard]] std::unique_ptr<Strategy> borrow() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return entrant_.make(options_);
    std::unique_ptr<Strategy> strategy = std::move(idle_.back());
    idle_.pop_back();
    return strategy;
  }

  void give_back(std::unique_ptr<Strategy> strategy) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(strategy));
  }

  /// Appends a cell for each board until the strategy fails, and throws that fault. A script is not asked again about a
  /// board that took all its time or memory, since that costs seconds.
  void move_each(Strategy& strategy, std::span<const Board> boards, Random& random, Cells& cells) {
    if (script_ == nullptr) {
      for (const Board& board : boards) cells.emplace_back(ask(strategy, board, random).cell);
      return;
    }
    const auto fatal_board =
        std::ranges::find_if(boards, [&](const Board& board) { return fatal_boards_.contains(index_of(board)); });
    std::size_t answered = 0;
    try {
      script_->choose_each({boards.begin(), fatal_board}, random, [&](const Board&, const Choice& choice) {
        cells.emplace_back(choice.cell);
        ++answered;
        has_moved_ = true;
      });
    } catch (const Error& error) {
      const bool fatal = error.error_code() == codes::kStrategyTimeout || error.error_code() == codes::kStrategyMemory;
      if (fatal) fatal_boards_.emplace(index_of(boards[answered]), error);
      if (script_->failed_to_load() || (fatal && !has_moved_)) hopeless_ = error;
      throw;
    }
    if (fatal_board != boards.end()) throw Error(fatal_boards_.at(index_of(*fatal_board)));
  }

 private:
  const Entrant& entrant_;
  StrategyOptions options_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Strategy>> idle_;
  ProcessStrategy* script_ = nullptr;
  std::optional<Error> hopeless_;
  std::map<std::size_t, Error> fatal_boards_;
  bool has_moved_ = false;
};

/// An entrant during one match.
class Player {
 public:
  Player(Team& team, Standing& record) : team_(team), record_(record) {
    record.problem = team.hopeless();
    try {
      if (!record.problem) strategy_ = team.borrow();
    } catch (const Error& error) {
      record.problem = error;
    }
    withdrawn_ = !strategy_;
  }
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  ~Player() {
    if (strategy_) team_.give_back(std::move(strategy_));
  }

  [[nodiscard]] bool withdrawn() const { return withdrawn_; }

  /// Returns the entry's move on each board, or nothing where its strategy fails.
  const Cells& move_each(std::span<const Board> boards, Random& random) {
    cells_.clear();
    while (cells_.size() < boards.size() && !exhausted_) {
      try {
        team_.move_each(*strategy_, boards.subspan(cells_.size()), random, cells_);
      } catch (const Error& error) {
        if (error.error_code() == codes::kStopped) throw;
        if (!record_.problem) record_.problem = error;
        exhausted_ = team_.hopeless() || error.error_code() == codes::kStrategyTimeout ||
                     error.error_code() == codes::kStrategyMemory;
        cells_.emplace_back();
      }
    }
    cells_.resize(boards.size());
    return cells_;
  }

  void score(Ending ending, bool own) {
    if (ending == Ending::kWon || ending == Ending::kDrawn) {
      failures_ = 0;
      ++(ending == Ending::kDrawn ? record_.draws : own ? record_.wins : record_.losses);
    } else if (own || ending == Ending::kBothForfeited) {
      ++record_.forfeits;
      ++record_.losses;
      withdrawn_ = withdrawn_ || exhausted_ || ++failures_ == kMostFailuresInARow;
    } else {
      ++record_.walkovers;
    }
  }

 private:
  Team& team_;
  Standing& record_;
  std::unique_ptr<Strategy> strategy_;
  Cells cells_;
  /// Whether a failure was so costly that the strategy is asked nothing more in this match.
  bool exhausted_ = false;
  bool withdrawn_ = false;
  int failures_ = 0;
};

/// Makes the game a forfeit if a player has withdrawn, and returns whether one has.
bool award(const std::array<Player, 2>& players, PlayedGame& game) {
  if (!players[0].withdrawn() && !players[1].withdrawn()) return false;
  game.moves.clear();
  game.ending = players[0].withdrawn() && players[1].withdrawn() ? Ending::kBothForfeited : Ending::kForfeited;
  game.side = players[0].withdrawn() ? 0 : 1;
  return true;
}

/// Plays games side by side, a move at a time. Its lists are kept from call to call, for speed.
class Boards {
 public:
  /// Each game has its starter set, and gets the rest filled in.
  void play(std::array<Player, 2>& players, std::span<PlayedGame> games, Random& random) {
    for (PlayedGame& game : games) {
      game.moves.clear();
      if (!award(players, game)) waiting_[game.starter].add(game, Board());
    }
    for (std::size_t side = 0; !waiting_[0].games.empty() || !waiting_[1].games.empty(); side = 1 - side) {
      Queue& queue = waiting_[side];
      const Cells& cells = players[side].move_each(queue.boards, random);
      for (std::size_t at = 0; at < cells.size(); ++at) advance(*queue.games[at], side, queue.boards[at], cells[at]);
      queue.games.clear();
      queue.boards.clear();
    }
  }

 private:
  /// The games in which one side is to move, with the boards as that side sees them.
  struct Queue {
    std::vector<PlayedGame*> games;
    std::vector<Board> boards;

    void add(PlayedGame& game, const Board& board) {
      games.push_back(&game);
      boards.push_back(board);
    }
  };

  void advance(PlayedGame& game, std::size_t side, const Board& board, std::optional<Cell> cell) {
    game.side = side;
    game.ending = Ending::kForfeited;
    if (!cell) return;
    game.moves.push_back(*cell);
    const Board after = board.with(*cell, Piece::kRobot);
    if (const std::optional<Outcome> result = outcome(after)) {
      game.ending = result == Outcome::kDraw ? Ending::kDrawn : Ending::kWon;
    } else {
      waiting_[1 - side].add(game, after.swapped());
    }
  }

  std::array<Queue, 2> waiting_;
};

class League {
 public:
  League(const std::vector<Entrant>& entrants, const TournamentOptions& options) : options_(options) {
    for (const Entrant& entrant : entrants) teams_.emplace_back(entrant, options.strategy);
    const int parts = std::clamp(options.games / kLeastGamesInPart, 1, kMostParts);
    for (std::size_t one = 0; one < entrants.size(); ++one) {
      for (std::size_t other = one + 1; other < entrants.size(); ++other) {
        for (int part = 0; part < parts; ++part) {
          fixtures_.push_back({.number = matches_.size(), .games = (options.games + part) / parts});
          matches_.push_back({.entries = {one, other}});
        }
      }
    }
    // Pairs whose numbers have the same sum share no entrant, so they make a round that can be played at once.
    std::ranges::stable_sort(fixtures_, {}, [&](const Fixture& fixture) {
      const auto [one, other] = matches_[fixture.number].entries;
      return std::pair(groups(fixture), (one + other) % entrants.size());
    });
    std::vector<std::size_t> booked(entrants.size());
    for (Fixture& fixture : fixtures_) {
      const auto [one, other] = matches_[fixture.number].entries;
      fixture.earlier = {booked[one]++, booked[other]++};
    }
    played_.resize(entrants.size());
  }

  /// Throws the fault `stopped`.
  void play() {
    for (auto first = fixtures_.begin(); first != fixtures_.end();) {
      const std::array<std::size_t, 2> playing = groups(*first);
      const auto end =
          std::find_if(first, fixtures_.end(), [&](const Fixture& next) { return groups(next) != playing; });
      for (std::size_t entry = 0; entry < teams_.size(); ++entry) {
        const bool resting = std::ranges::count(playing, entry / kGroup) == 0;
        if (resting && teams_[entry].script() != nullptr) teams_[entry].script()->end_process();
      }
      const std::span stage(first, end);
      for_each_in_parallel(stage.size(), [&](std::size_t at) { play_in_turn(stage[at]); });
      first = end;
    }
  }

  [[nodiscard]] std::vector<Match> take_matches() { return std::move(matches_); }

 private:
  struct Fixture {
    /// The match's index, from which its seed comes.
    std::size_t number = 0;
    int games = 0;
    /// How many matches each side plays before this one.
    std::array<std::size_t, 2> earlier{};
  };

  [[nodiscard]] std::array<std::size_t, 2> groups(const Fixture& fixture) const {
    const auto [one, other] = matches_[fixture.number].entries;
    return {one / kGroup, other / kGroup};
  }

  void play_in_turn(const Fixture& fixture) {
    Match& match = matches_[fixture.number];
    const auto ready = [&](std::size_t side) {
      const std::size_t entry = match.entries[side];
      return teams_[entry].script() == nullptr || played_[entry] == fixture.earlier[side];
    };
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return abandoned_ || (ready(0) && ready(1)); });
    if (abandoned_) return;
    try {
      lock.unlock();
      play_match(match, fixture);
      lock.lock();
      for (const std::size_t entry : match.entries) ++played_[entry];
      changed_.notify_all();
      if (options_.on_match) options_.on_match(match, ++done_, matches_.size());
    } catch (...) {
      if (!lock) lock.lock();
      abandoned_ = true;
      changed_.notify_all();
      throw;
    }
  }

  /// A script that may follow a game from move to move gets one game after another.
  [[nodiscard]] int games_at_once(const Match& match) const {
    int games = 1;
    for (const std::size_t entry : match.entries) {
      const ProcessStrategy* const script = teams_[entry].script();
      if (script == nullptr) continue;
      if (!script->forgetful()) return 1;
      games = kGamesAtOnce;
    }
    return games;
  }

  void play_match(Match& match, const Fixture& fixture) {
    std::array<Player, 2> players{Player(teams_[match.entries[0]], match.records[0]),
                                  Player(teams_[match.entries[1]], match.records[1])};
    Random random(derive_seed(options_.seed, fixture.number));
    const StopFlag* const stop = options_.strategy.stop;
    Boards boards;
    std::vector<PlayedGame> games;
    for (int left = 2 * fixture.games; left > 0; left -= static_cast<int>(games.size())) {
      if (stop != nullptr && stop->raised()) throw fault(codes::kStopped, "The tournament was stopped.", "");
      games.resize(static_cast<std::size_t>(std::min(left, games_at_once(match))));
      for (std::size_t at = 0; at < games.size(); ++at) games[at].starter = (static_cast<std::size_t>(left) + at) % 2;
      boards.play(players, games, random);
      for (PlayedGame& game : games) {
        award(players, game);
        players[0].score(game.ending, game.side == 0);
        players[1].score(game.ending, game.side == 1);
        if (match.games.size() < options_.kept_games) match.games.push_back(game);
      }
    }
  }

  const TournamentOptions& options_;
  std::deque<Team> teams_;
  std::vector<Match> matches_;
  std::vector<Fixture> fixtures_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::size_t> played_;
  std::size_t done_ = 0;
  bool abandoned_ = false;
};

void add(Standing& total, const Standing& part) {
  total.wins += part.wins;
  total.draws += part.draws;
  total.losses += part.losses;
  total.forfeits += part.forfeits;
  total.walkovers += part.walkovers;
  if (!total.problem) total.problem = part.problem;
}

}  // namespace

Tournament play_tournament(const std::vector<Entrant>& entrants, const TournamentOptions& options) {
  Tournament tournament;
  League league(entrants, options);
  try {
    league.play();
  } catch (const Error& error) {
    if (error.error_code() != codes::kStopped) throw;
    tournament.stopped = true;
  }
  tournament.matches = league.take_matches();
  std::erase_if(tournament.matches, [](const Match& match) { return match.records[0].games() == 0; });
  tournament.standings = standings_after(tournament.matches, entrants);
  return tournament;
}

std::vector<Standing> standings_after(const std::vector<Match>& matches, const std::vector<Entrant>& entrants) {
  std::vector<Standing> standings;
  standings.reserve(entrants.size());
  for (const Entrant& entrant : entrants) standings.push_back({.name = entrant.name, .entry = standings.size()});
  for (const Match& match : matches) {
    add(standings[match.entries[0]], match.records[0]);
    add(standings[match.entries[1]], match.records[1]);
  }
  const auto merit = [](const Standing& row) { return std::pair(row.points(), -row.forfeits); };
  std::ranges::stable_sort(standings, std::greater(), merit);
  for (std::size_t at = 0; at < standings.size(); ++at) {
    const bool tied = at > 0 && merit(standings[at]) == merit(standings[at - 1]);
    standings[at].rank = tied ? standings[at - 1].rank : static_cast<int>(at) + 1;
  }
  return standings;
}

}  // namespace ttt::game
