#include "exhibition/classroom/class_tournament.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/log.hpp"
#include "exhibition/work_queue.hpp"
#include "game/error_codes.hpp"

namespace ttt::exhibition {
namespace {

constexpr int kGamesInEachSeat = 5;

JsonObject played_game_json(const game::PlayedGame& played) {
  constexpr std::array kEndings{"won", "drawn", "forfeited", "both_forfeited"};
  std::vector<int> moves;
  std::ranges::transform(played.moves, std::back_inserter(moves), &game::Cell::number);
  JsonObject object = JsonObject().set("starter", played.starter).set("moves", moves);
  return object.set("ending", kEndings.at(static_cast<std::size_t>(played.ending))).set("side", played.side);
}

JsonObject match_json(const game::Match& match) {
  std::vector<JsonObject> games;
  std::ranges::transform(match.games, std::back_inserter(games), played_game_json);
  JsonObject object = JsonObject().set("entries", std::vector{match.entries[0], match.entries[1]});
  return object.set("wins", std::vector{match.records[0].wins, match.records[1].wins}).set("games", games);
}

JsonObject table_row_json(const game::Standing& row) {
  JsonObject object;
  object.set("entry", row.entry).set("name", row.name).set("rank", row.rank).set("points", row.points());
  object.set("wins", row.wins).set("draws", row.draws).set("losses", row.losses).set("forfeits", row.forfeits);
  return object.set("problem", row.problem ? std::optional(row.problem->what()) : std::nullopt);
}

}  // namespace

ClassTournament::ClassTournament(const std::vector<std::shared_ptr<const HandIn>>& work, bool with_levels, Seed seed,
                                 const game::StrategyOptions& options)
    : seed_(seed) {
  for (const std::shared_ptr<const HandIn>& each : work) {
    if (each->verdict.problem) {
      left_out_.push_back(each->draft.name());
    } else {
      entrants_.push_back({each->draft.name(), [each](const auto& given) { return each->draft.make(given); }});
    }
  }
  pupils_ = entrants_.size();
  for (const char* const level : {"easy", "medium", "flat"}) {
    if (with_levels)
      entrants_.push_back({level, [level](const auto& /*given*/) { return game::make_strategy(level); }});
  }
  if (entrants_.size() < 2) {
    throw refusal(codes::kNoStrategies, "A tournament needs two strategies that work.",
                  "Wait for more to be handed in, or let the robot's levels take part.");
  }
  thread_ = std::jthread([this, options] { play({.strategy = options}); });
}

void ClassTournament::play(game::TournamentOptions options) {
  yield_to_the_robot();
  options.seed = seed_;
  options.games = kGamesInEachSeat;
  options.kept_games = std::size_t{2} * kGamesInEachSeat;
  options.strategy.stop = &stop_;
  options.strategy.on_print = options.strategy.on_warning = [](std::string_view /*line*/) {};
  options.on_match = [this](const game::Match& match, std::size_t /*done*/, std::size_t /*total*/) {
    const std::lock_guard lock(mutex_);
    matches_.push_back(match);
  };
  try {
    std::ignore = game::play_tournament(entrants_, options);
  } catch (const std::exception& error) {
    log::error(fmt::format("The tournament broke off. {}", error.what()));
  }
  const std::lock_guard lock(mutex_);
  running_ = false;
}

JsonObject ClassTournament::json(std::size_t from, std::size_t count) const {
  const std::lock_guard lock(mutex_);
  std::vector<game::Match> so_far = matches_;
  so_far.resize(std::min(from + count, so_far.size()));
  std::vector<JsonObject> matches;
  for (std::size_t at = from; at < so_far.size(); ++at) matches.push_back(match_json(so_far[at]));
  std::vector<JsonObject> standings;
  for (const game::Standing& row : game::standings_after(so_far, entrants_)) {
    standings.push_back(table_row_json(row).set("built_in", row.entry >= pupils_));
  }
  JsonObject object;
  object.set("id", std::to_string(id_)).set("seed", seed_).set("running", running_).set("played", matches_.size());
  object.set("total", entrants_.size() * (entrants_.size() - 1) / 2).set("left_out", left_out_);
  return object.set("standings", standings).set("matches", matches);
}

}  // namespace ttt::exhibition
