#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "base/error_codes.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "exhibition/day_book.hpp"
#include "exhibition/day_report.hpp"

namespace ttt::app {
namespace {

struct StatsArguments {
  std::optional<std::string> state;
  std::optional<std::string> exhibit;
  bool csv = false;
  bool json = false;
};

std::vector<std::string> chosen_exhibits(const std::string& folder, const std::optional<std::string>& wanted) {
  std::vector<std::string> names = exhibition::exhibits_in(folder);
  if (!wanted) {
    if (names.size() > 1) log::warn(fmt::format("These figures add up {}. --exhibit picks one.", list_in_words(names)));
    return names;
  }
  if (std::ranges::count(names, *wanted) > 0) return {*wanted};
  throw bad_input(codes::kBadCall, fmt::format("{} has no figures of {}.", folder, quote(*wanted)),
                  names.empty() ? "Name another folder with --state." : "It has " + list_in_words(names) + ".");
}

int run_stats(const StatsArguments& options) {
  if (options.csv && options.json)
    throw bad_input(codes::kBadCall, "--csv and --json exclude each other.", "Give one.");
  const std::string folder = options.state.value_or(state_folder());
  std::error_code problem;
  const std::filesystem::directory_iterator readable(folder, problem);
  if (problem && (options.state || problem != std::errc::no_such_file_or_directory)) {
    throw bad_input(codes::kFileUnreadable, fmt::format("Cannot read the folder {}: {}.", folder, problem.message()),
                    "Give the folder that `ttt serve` has as its --state.");
  }
  const std::vector<std::string> exhibits = chosen_exhibits(folder, options.exhibit);
  const std::vector<exhibition::DayFigures> days = exhibition::read_days(folder, exhibits);
  if (options.csv) {
    say(trim(exhibition::days_as_csv(days)));
    return kExitDone;
  }
  const boards::ResultWords words = exhibition::result_words_of(exhibits);
  for (const exhibition::DayFigures& day : days) {
    options.json ? say(day.json()) : say(exhibition::day_in_words(day, words));
  }
  if (days.empty() && !options.json) say(fmt::format("No day has been kept in {} yet.", folder));
  return kExitDone;
}

}  // namespace

void add_stats(Command& program) {
  const auto options = std::make_shared<StatsArguments>();
  Command command = program.add("stats", "The exhibition's figures for each day",
                                {"ttt stats", "ttt stats --state /var/lib/ttt --csv > days.csv"});
  command.text("--state", "DIR", options->state, "The folder of `ttt serve`; ~/.local/state/ttt unless given");
  command.text("--exhibit", "NAME", options->exhibit,
               "Only this one of the folder's exhibits, such as rcx or tiles-uno");
  command.flag("--csv", options->csv, "Print a row for each day, for a spreadsheet");
  command.json(options->json);
  command.action([options] { return run_stats(*options); });
}

}  // namespace ttt::app
