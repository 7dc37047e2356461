#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/script_options.hpp"
#include "app/signals.hpp"
#include "base/error_codes.hpp"
#include "base/files.hpp"
#include "base/outputs.hpp"
#include "exhibition/classroom/learning_curve.hpp"
#include "game/learn/genetic.hpp"
#include "game/learn/menace.hpp"

namespace ttt::app {
namespace {

struct TrainArguments {
  std::optional<std::string> out;
  std::optional<std::string> curve;
  std::optional<Seed> seed;
  bool json = false;

  int games = 5000;
  std::string opponent = "random";
  std::string seat = "both";
  ScriptOptions scripts;

  game::EvolveOptions evolution;
};

void tell(const TrainArguments& options, const JsonObject& object, const std::string& line) {
  say(options.json ? object.text() : line);
}

/// Writes the curve and prints the summary.
int finish(const TrainArguments& options, const std::string& learner, const std::string& file,
           const exhibition::Curve& curve, JsonObject summary) {
  const std::string picture = options.curve.value_or(learner + "-curve.svg");
  replace_file(picture, exhibition::draw_svg(curve));
  const std::string named = learner == "menace" ? "menace:" + file : file;
  tell(options, summary.set("summary", true).set("learner", learner).set("file", file).set("curve", picture),
       fmt::format("Saved in {}; the learning curve is in {}.\nTry: ttt audit --strategy {}", file, picture,
                   options.out ? named : learner));
  return kExitDone;
}

/// Plays games `from` to `to` and saves them, so that the robot can use the file meanwhile and Ctrl-C loses nothing.
game::Tally practise(const TrainArguments& options, const std::string& file, game::Strategy& opponent, int from, int to,
                     Random& random) {
  game::Tally tally;
  game::update_menace(file, [&](game::MenaceMemory& memory) {
    for (int number = from; number < to && !stop_on_signals().raised(); ++number) {
      const bool moves_first = options.seat == "both" ? number % 2 == 0 : options.seat == "first";
      const game::Outcome outcome = game::practise(memory.matchboxes, opponent, moves_first, random);
      tally.add(outcome);
      memory.tally.add(outcome);
    }
  });
  return tally;
}

int train_menace(const TrainArguments& options) {
  constexpr int kPoints = 25;
  constexpr int kLeastBatch = 10;
  const Seed seed = options.seed.value_or(fresh_seed());
  const std::string file = options.out.value_or(game::default_menace_path());
  require_not_an_input(options.curve.value_or(""), {file, options.opponent});
  const auto opponent = game::make_strategy(options.opponent, options.scripts.for_strategies());
  const int batch = std::max(kLeastBatch, (options.games + kPoints - 1) / kPoints);

  Random random(seed);
  exhibition::Curve curve{
      fmt::format("MENACE learning, seed {}", seed), "Games played", {}, {{"Lost"}, {"Drawn"}, {"Won"}}};
  int played = 0;
  while (played < options.games) {
    game::Tally tally;
    try {
      tally = practise(options, file, *opponent, played, std::min(played + batch, options.games), random);
    } catch (const Error& error) {
      return report_fault(error, opponent->name(), options.json);
    }
    if (tally.games() == 0) break;
    played += static_cast<int>(tally.games());
    const auto percent = [&](long long count) {
      return 100 * static_cast<double>(count) / static_cast<double>(tally.games());
    };
    curve.steps.push_back(played);
    curve.series[0].percents.push_back(percent(tally.losses));
    curve.series[1].percents.push_back(percent(tally.draws));
    curve.series[2].percents.push_back(percent(tally.wins));
    tell(
        options,
        JsonObject().set("games", played).set("wins", tally.wins).set("draws", tally.draws).set("losses", tally.losses),
        fmt::format("Up to game {:>7}: won {:3.0f}%, drew {:3.0f}%, lost {:3.0f}%", played, percent(tally.wins),
                    percent(tally.draws), percent(tally.losses)));
  }
  return finish(options, "menace", file, curve, JsonObject().set("games", played).set("seed", seed));
}

int train_genetic(const TrainArguments& options) {
  if (options.out && game::language_of(*options.out) != game::Language::kRules) {
    throw bad_input(codes::kBadCall, fmt::format("{} would not be read as a list of rules.", *options.out),
                    "End its name in .toml.");
  }
  require_not_an_input(options.curve.value_or(""), {options.out.value_or(game::default_genetic_path())});
  std::error_code ignored;  // Writing the file will report the error.
  if (options.out && std::filesystem::exists(*options.out, ignored) &&
      !read_text_file(*options.out, "rule list", kMebibyte).starts_with("# Bred by")) {
    throw bad_input(codes::kBadCall, fmt::format("{} exists, and was not bred by this command.", *options.out),
                    "Give --out another name, or remove the file.");
  }
  game::EvolveOptions evolution = options.evolution;
  evolution.seed = options.seed.value_or(fresh_seed());
  exhibition::Curve curve{fmt::format("Games lost against random play, seed {}", evolution.seed),
                          "Generation",
                          {},
                          {{"Best list"}, {"Average list"}}};
  game::Generation shown;
  const StopFlag& stop = stop_on_signals();
  evolution.on_generation = [&](const game::Generation& now) {
    curve.steps.push_back(now.number);
    curve.series[0].percents.push_back(100 * now.best_loss_chance);
    curve.series[1].percents.push_back(100 * now.mean_loss_chance);
    if (now.best_loss_chance < shown.best_loss_chance || now.rules < shown.rules) {
      tell(options,
           JsonObject().set("generation", now.number).set("loss_chance", now.best_loss_chance).set("rules", now.rules),
           fmt::format("Generation {:>4}: the best list has {:2} rules and loses {:.3g}% against random play",
                       now.number, now.rules, 100 * now.best_loss_chance));
    }
    shown = now;
    return !stop.raised();
  };
  const game::Evolved evolved = game::evolve(evolution);

  if (!options.out) std::filesystem::create_directories(state_folder(), ignored);
  const std::string file = options.out.value_or(game::default_genetic_path());
  replace_file(file, evolved.toml);
  if (!options.json) say("\n" + evolved.toml);
  JsonObject summary;
  summary.set("generations", evolved.last.number).set("can_lose", evolved.last.best_loss_chance > 0);
  return finish(options, "genetic", file, curve, summary.set("rules", evolved.last.rules).set("seed", evolution.seed));
}

void add_shared(Command& command, TrainArguments& options) {
  command.text("--out", "FILE", options.out, "Where what is learnt is kept, instead of the built-in strategy's file");
  command.text("--curve", "FILE", options.curve, "The learning curve, as SVG (LEARNER-curve.svg)");
  command.seed(options.seed);
  command.json(options.json);
}

}  // namespace

void add_train(Command& program) {
  const auto options = std::make_shared<TrainArguments>();
  Command command = program.add("train", "Let a learner learn, and draw its learning curve",
                                {"ttt train menace --games 2000", "ttt train genetic --out bred.toml"});
  command.action([]() -> int {
    throw bad_input(codes::kBadCall, "No learner was named.", "Use `ttt train menace` or `ttt train genetic`.");
  });

  Command menace =
      command.add("menace", "Let the matchboxes practise, adding to what they know",
                  {"ttt train menace", "ttt train menace --opponent perfect --seat first --out boxes.json"});
  menace.whole("--games", options->games, 1, 100'000'000, "How many games (5000)");
  menace.text("--opponent", "S", options->opponent, "The strategy that it plays against (random)");
  menace.text("--seat", "SEAT", options->seat, "first, second or both (both)").one_of({"first", "second", "both"});
  options->scripts.add_to(menace);
  add_shared(menace, *options);
  menace.action([options] { return train_menace(*options); });

  Command genetic = command.add("genetic", "Breed a list of rules that never loses",
                                {"ttt train genetic --seed 3 --out bred.toml", "ttt train genetic --patterns-only"});
  genetic.whole("--generations", options->evolution.generations, 1, 100'000, "The most generations to breed (2000)");
  genetic.flag("--patterns-only", options->evolution.patterns_only, "Do without the named rules");
  add_shared(genetic, *options);
  genetic.action([options] { return train_genetic(*options); });
}

}  // namespace ttt::app
