#include "exhibition/classroom/arena_table.hpp"

#include <fmt/core.h>

#include "base/csv.hpp"
#include "base/json_object.hpp"
#include "game/printable.hpp"

namespace ttt::exhibition {

std::string arena_text(const std::vector<game::Standing>& standings) {
  constexpr const char* kRow = "{:>4}  {:>8}  {:>8}  {:>8}  {:>8}  {:>8}  {}";
  std::string text = fmt::format(kRow, "Rank", "Points", "Wins", "Draws", "Losses", "Forfeits", "Strategy");
  for (const game::Standing& row : standings) {
    text += "\n" + fmt::format(kRow, row.rank, row.points(), row.wins, row.draws, row.losses, row.forfeits,
                               game::printable(row.name));
  }
  return text;
}

std::string arena_csv(const std::vector<game::Standing>& standings) {
  const auto field = [](std::string_view words) { return csv_text(game::printable(words, words.size())); };
  std::string text = "rank,strategy,points,games,wins,draws,losses,forfeits,problem";
  for (const game::Standing& row : standings) {
    text += fmt::format("\n{},{},{},{},{},{},{},{},{}", row.rank, field(row.name), row.points(), row.games(), row.wins,
                        row.draws, row.losses, row.forfeits, field(row.problem ? row.problem->what() : ""));
  }
  return text;
}

std::string arena_json(const game::Tournament& tournament, Seed seed) {
  std::string text;
  for (const game::Standing& row : tournament.standings) {
    JsonObject object;
    object.set("rank", row.rank).set("strategy", row.name).set("points", row.points()).set("games", row.games());
    object.set("wins", row.wins).set("draws", row.draws).set("losses", row.losses).set("forfeits", row.forfeits);
    object.set("walkovers", row.walkovers);
    if (row.problem) object.set("code", row.problem->error_code().name()).set("message", row.problem->what());
    text += object.text() + "\n";
  }
  JsonObject summary;
  summary.set("summary", true).set("entries", tournament.standings.size()).set("games", games_played(tournament));
  return text + summary.set("seed", seed).set("stopped", tournament.stopped).text();
}

long long games_played(const game::Tournament& tournament) {
  long long games = 0;
  for (const game::Match& match : tournament.matches) games += match.records[0].games();
  return games;
}

}  // namespace ttt::exhibition
