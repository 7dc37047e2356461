#include "evaluation/soak.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <mutex>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/robot_options.hpp"
#include "app/signals.hpp"
#include "base/error_codes.hpp"
#include "base/parallel.hpp"

namespace ttt::app {
namespace {

struct SoakArguments {
  RobotOptions robot;
  int turns = 1000;
  int block = 0;
  std::optional<Seed> seed;
  std::vector<std::string> faults;
  bool no_faults = false;
  bool list = false;
  bool json = false;
};

std::string shell_word(const std::string& word) {
  if (word.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:") ==
      std::string::npos)
    return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

std::string reproducing_command(const SoakArguments& options, Seed seed, const evaluation::Finding& finding) {
  std::string command = fmt::format("ttt soak --seed {} --block {} --turns {}", seed, finding.block, finding.turn);
  const auto add = [&](const char* flag, const std::optional<std::string>& value) {
    if (value) command += fmt::format(" {} {}", flag, shell_word(*value));
  };
  add("--config", options.robot.config);
  add("--plant", options.robot.plant);
  add("--strategy", options.robot.strategy);
  add("--emulate", options.robot.emulate);
  add("--sensor", options.robot.sensor);
  add("--procedure", options.robot.procedure);
  for (const std::string& fault : options.faults) add("--fault", fault);
  return options.no_faults ? command + " --no-faults" : command;
}

evaluation::SoakPlan make_plan(const SoakArguments& options) {
  evaluation::SoakPlan plan{.config = options.robot.load_to_simulate(), .seed = options.seed.value_or(fresh_seed())};
  if (!plan.config.simulated() && !options.robot.emulate) plan.config.simulator.emulate = plan.config.device;
  plan.vary_device = !options.robot.emulate && plan.config.simulator.emulate == "none";
  plan.vary_sensor = !options.robot.sensor && !options.robot.config;
  for (const std::string& name : options.faults) plan.faults.push_back(&sim::find_fault(name));
  if (options.faults.empty() && !options.no_faults) {
    for (const sim::Fault& fault : sim::faults()) plan.faults.push_back(&fault);
  }
  return plan;
}

evaluation::SoakTally play_blocks(const SoakArguments& options, const evaluation::SoakPlan& plan,
                                  const StopFlag& stop) {
  const bool show_progress = ::isatty(STDERR_FILENO) != 0;
  evaluation::SoakTally total;
  std::mutex guard;
  const int blocks = (options.turns + evaluation::kTurnsInBlock - 1) / evaluation::kTurnsInBlock;
  for_each_in_parallel(static_cast<std::size_t>(blocks), [&](std::size_t index) {
    if (stop.raised()) return;
    const int before = static_cast<int>(index);
    const int turns = std::min(evaluation::kTurnsInBlock, options.turns - before * evaluation::kTurnsInBlock);
    const evaluation::SoakTally tally = evaluation::soak_block(plan, options.block + before, turns, stop);
    const std::scoped_lock lock(guard);
    total.add(tally);
    if (show_progress)
      fmt::print(stderr, "{} of {} turns, {} violations\r", total.turns(), options.turns, total.violations);
  });
  if (show_progress) fmt::print(stderr, "\033[K");
  return total;
}

std::string share(const evaluation::Rate& rate) {
  if (rate.turns == 0) return "none";
  return fmt::format("{} of {} ({:.2f}%)", rate.completed, rate.turns,
                     100.0 * static_cast<double>(rate.completed) / static_cast<double>(rate.turns));
}

JsonObject rate_json(const evaluation::Rate& rate) {
  return JsonObject().set("turns", rate.turns).set("completed", rate.completed);
}

void summarise(const evaluation::SoakTally& tally, Seed seed, bool json) {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  const double cpu_ms = 1000.0 * static_cast<double>(std::max<std::clock_t>(std::clock(), 1)) / CLOCKS_PER_SEC;
  const auto speed = static_cast<std::int64_t>(static_cast<double>(tally.robot_ms) / cpu_ms);
  const std::int64_t refused = tally.turns() - tally.clean.completed - tally.faulted.completed;
  // Speed and memory differ from run to run, so they stay out of standard output.
  fmt::print(stderr, "{} times real time on each core; {} KiB of memory at most.\n", speed, usage.ru_maxrss);
  if (json) {
    JsonObject by_fault;
    for (const auto& [name, rate] : tally.by_fault) by_fault.set(name, rate_json(rate));
    say(JsonObject()
            .set("turns", tally.turns())
            .set("faulted", tally.faulted.turns)
            .set("recovered", tally.faulted.completed)
            .set("refused", refused)
            .set("violations", tally.violations)
            .set("undetectable", tally.undetectable)
            .set("seed", seed)
            .set("without_faults", rate_json(tally.clean))
            .set("one_passing_fault", rate_json(tally.passing))
            .set("one_fault", by_fault)
            .set("robot_s", hal::seconds(hal::Milliseconds(tally.robot_ms))));
    return;
  }
  say("Turns completed");
  for (const auto& [name, rate] : tally.by_fault) say(fmt::format("  {:<22} {}", name + " alone", share(rate)));
  say(fmt::format("  {:<22} {}\n  {:<22} {}\n  {:<22} {}", "one passing fault", share(tally.passing), "any faults",
                  share(tally.faulted), "no fault", share(tally.clean)));
  say(fmt::format("{} turns with seed {}: {} faulted, {} recovered, {} refused, {} undetectable, {} violations.",
                  tally.turns(), seed, tally.faulted.turns, tally.faulted.completed, refused, tally.undetectable,
                  tally.violations));
}

int list_faults(bool json) {
  for (const sim::Fault& fault : sim::faults()) {
    json ? say(JsonObject().set("fault", fault.name).set("summary", fault.summary).set("passing", fault.passing))
         : say(fmt::format("{:<18} {}", fault.name, fault.summary));
  }
  return kExitDone;
}

int run_soak(const SoakArguments& options) {
  if (options.list) return list_faults(options.json);
  const evaluation::SoakPlan plan = make_plan(options);
  const StopFlag& stop = stop_on_signals();
  const evaluation::SoakTally tally = play_blocks(options, plan, stop);
  for (const evaluation::Finding& found : tally.findings) {
    const std::string command = reproducing_command(options, plan.seed, found);
    const std::string what = fmt::format("On {}, under {}, {}.", found.robot, found.faults, found.violation.what);
    options.json
        ? say(JsonObject().set("invariant", found.violation.invariant).set("message", what).set("command", command))
        : say(fmt::format("Invariant {} is violated. {}\n  {}", found.violation.invariant, what, command));
  }
  summarise(tally, plan.seed, options.json);
  if (stop.raised()) throw fault(codes::kStopped, "The soak was stopped before its last turn.", "");
  return tally.violations > 0 ? kExitFound : kExitDone;
}

}  // namespace

void add_soak(Command& program) {
  const auto options = std::make_shared<SoakArguments>();
  Command command =
      program.add("soak", "Play simulated games under faults, and let the plant judge them",
                  {"ttt soak --turns 10000 --seed 1", "ttt soak --emulate rcx --fault missed-peg", "ttt soak --list"});
  command.whole("--turns", options->turns, 1, 1'000'000'000, "How many turns to play; 1000 by default");
  command.seed(options->seed);
  command.whole("--block", options->block, 0, 100'000'000, "Begin at this block of turns, to see a violation again");
  const Option faults = command.texts("--fault", "NAME", options->faults, "Draw only from these faults");
  command.flag("--no-faults", options->no_faults, "Only vary the robot").excludes(faults);
  command.flag("--list", options->list, "List the faults");
  options->robot.add_config(command);
  options->robot.add_plant(command);
  options->robot.add_strategy(command);
  command.text("--emulate", "NAME", options->robot.emulate, "Only this emulated device; none is the built-in one");
  options->robot.add_method(command);
  command.json(options->json);
  command.action([options] { return run_soak(*options); });
}

}  // namespace ttt::app
