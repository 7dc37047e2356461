#include "game/arena.hpp"

#include <fmt/core.h>

#include <memory>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/script_options.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "exhibition/classroom/arena_table.hpp"
#include "exhibition/classroom/report_pages.hpp"

namespace ttt::app {
namespace {

struct ArenaArguments {
  std::vector<std::string> named;
  int games = game::TournamentOptions().games;
  ScriptOptions scripts;
  std::optional<Seed> seed;
  bool csv = false;
  bool json = false;
};

int run_arena(const ArenaArguments& options) {
  const std::vector<std::string> entries = game::arena_entries(options.named);
  const std::vector<std::string> notes = options.scripts.prepare_report(options.named, entries);
  const Seed seed = options.seed.value_or(fresh_seed());
  const auto start = std::chrono::steady_clock::now();
  const auto show_progress = [&](const game::Match&, std::size_t done, std::size_t total) {
    const bool another_tenth = done < total && 10 * done / total > 10 * (done - 1) / total;
    if (another_tenth && std::chrono::steady_clock::now() - start > std::chrono::seconds(3)) {
      fmt::print(stderr, "ttt: {}% of the games are played\n", 100 * done / total);
    }
  };
  const std::size_t kept = options.scripts.report ? exhibition::kGamesKeptForPage : 0;
  const game::Tournament played = game::play_tournament(
      game::entrants_named(entries), {seed, options.games, kept, options.scripts.for_many(), show_progress});
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  const long long games = exhibition::games_played(played);

  say(options.json  ? exhibition::arena_json(played, seed)
      : options.csv ? exhibition::arena_csv(played.standings)
                    : exhibition::arena_text(played.standings));
  for (const game::Standing& row : played.standings) {
    if (row.problem) log::warn(fmt::format("{} games were forfeited. {}", row.forfeits, row.problem->what()));
  }
  // The speed goes to standard error, so that one seed always gives the same standard output.
  fmt::print(stderr,
             "{} games with --seed {}, {:.0f} games a second. A win is 2 points, a draw 1 and a forfeit 0 for both.\n",
             games, seed, static_cast<double>(games) / taken.count());
  if (played.stopped) log::warn("The arena was stopped. This is the table so far.");
  if (options.scripts.report) replace_file(*options.scripts.report, exhibition::arena_page(played, seed, notes));
  return played.stopped ? kExitInterrupted : kExitDone;
}

}  // namespace

void add_arena(Command& program) {
  const auto options = std::make_shared<ArenaArguments>();
  Command command = program.add("arena", "Play a round robin between strategies, in both seats",
                                {"ttt arena flat medium mine.py", "ttt arena class/ --seed 1 --csv > results.csv"});
  command.texts("strategies", "S", options->named, "Strategies, or folders of them").required();
  command.whole("--games", options->games, 1, 10'000'000, "Games for each pair in each seat (50)");
  command.text("--report", "FILE", options->scripts.report, "Write one HTML page with the table and who beat whom");
  options->scripts.add_to(command);
  command.seed(options->seed);
  const Option json = command.json(options->json);
  command.flag("--csv", options->csv, "Print the table as CSV").excludes(json);
  command.action([options] { return run_arena(*options); });
}

}  // namespace ttt::app
