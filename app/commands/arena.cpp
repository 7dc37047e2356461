#include "game/arena.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/script_options.hpp"
#include "base/csv.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "game/printable.hpp"

namespace ttt::app {
namespace {

using game::Standing;

struct ArenaArguments {
  std::vector<std::string> named;
  int games = game::TournamentOptions().games;
  ScriptOptions scripts;
  std::optional<Seed> seed;
  bool csv = false;
  bool json = false;
};

std::string one_line_field(std::string_view text) { return csv_text(game::printable(text, text.size())); }

void print_csv(const std::vector<Standing>& standings) {
  say("rank,strategy,points,games,wins,draws,losses,forfeits,problem");
  for (const Standing& row : standings) {
    say(fmt::format("{},{},{},{},{},{},{},{},{}", row.rank, one_line_field(row.name), row.points(), row.games(),
                    row.wins, row.draws, row.losses, row.forfeits,
                    one_line_field(row.problem ? row.problem->what() : "")));
  }
}

void print_json(const std::vector<Standing>& standings) {
  for (const Standing& row : standings) {
    JsonObject object;
    object.set("rank", row.rank).set("strategy", row.name).set("points", row.points()).set("games", row.games());
    object.set("wins", row.wins).set("draws", row.draws).set("losses", row.losses).set("forfeits", row.forfeits);
    if (row.problem) object.set("code", row.problem->error_code().name()).set("message", row.problem->what());
    say(object);
  }
}

void print_table(const std::vector<Standing>& standings) {
  constexpr const char* kRow = "{:>4}  {:>8}  {:>8}  {:>8}  {:>8}  {:>8}  {}";
  say(fmt::format(kRow, "Rank", "Points", "Wins", "Draws", "Losses", "Forfeits", "Strategy"));
  for (const Standing& row : standings) {
    say(fmt::format(kRow, row.rank, row.points(), row.wins, row.draws, row.losses, row.forfeits,
                    game::printable(row.name)));
  }
}

int run_arena(const ArenaArguments& options) {
  const std::vector<std::string> entries = game::arena_entries(options.named);
  const Seed seed = options.seed.value_or(fresh_seed());
  const auto start = std::chrono::steady_clock::now();
  const auto show_progress = [&](const game::Match&, std::size_t done, std::size_t total) {
    const bool another_tenth = done < total && 10 * done / total > 10 * (done - 1) / total;
    if (another_tenth && std::chrono::steady_clock::now() - start > std::chrono::seconds(3)) {
      fmt::print(stderr, "ttt: {}% of the games are played\n", 100 * done / total);
    }
  };
  const std::vector<Standing> standings =
      game::play_tournament(game::entrants_named(entries),
                            {seed, options.games, 0, options.scripts.for_strategies(), show_progress})
          .standings;
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  const std::size_t games = entries.size() * (entries.size() - 1) * static_cast<std::size_t>(options.games);

  if (options.json) {
    print_json(standings);
    say(JsonObject().set("summary", true).set("entries", entries.size()).set("games", games).set("seed", seed));
  } else if (options.csv) {
    print_csv(standings);
  } else {
    print_table(standings);
  }
  for (const Standing& row : standings) {
    if (row.problem) log::warn(fmt::format("{} games were forfeited. {}", row.forfeits, row.problem->what()));
  }
  // The speed goes to standard error, so that one seed always gives the same standard output.
  fmt::print(stderr, "{} games with --seed {}, {:.0f} games a second. A win is 2 points and a draw 1.\n", games, seed,
             static_cast<double>(games) / taken.count());
  return kExitDone;
}

}  // namespace

void add_arena(Command& program) {
  const auto options = std::make_shared<ArenaArguments>();
  Command command = program.add("arena", "Play a round robin between strategies, in both seats",
                                {"ttt arena flat medium mine.py", "ttt arena class/ --seed 1 --csv > results.csv"});
  command.texts("strategies", "S", options->named, "Strategies, or folders of them").required();
  command.whole("--games", options->games, 1, 10'000'000, "Games for each pair in each seat (50)");
  options->scripts.add_to(command);
  command.seed(options->seed);
  const Option json = command.json(options->json);
  command.flag("--csv", options->csv, "Print the table as CSV").excludes(json);
  command.action([options] { return run_arena(*options); });
}

}  // namespace ttt::app
