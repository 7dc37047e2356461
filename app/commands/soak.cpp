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
#include "app/terminal_prompts.hpp"
#include "base/error_codes.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/parallel.hpp"
#include "evaluation/soak_report.hpp"
#include "rig/plant_spec.hpp"
#include "sim/plant_file.hpp"

namespace ttt::app {
namespace {

struct SoakArguments {
  RobotOptions robot;
  /// Each of these numbers is 0 unless it was given.
  int turns = 0;
  int block = 0;
  int builds = 0;
  int build = 0;
  std::optional<std::string> save_plant;
  std::optional<std::string> save_config;
  std::optional<Seed> seed;
  std::vector<std::string> faults;
  bool no_faults = false;
  bool list = false;
  bool json = false;

  [[nodiscard]] bool draws_robots() const { return builds > 0 || build > 0; }
};

std::string shell_word(const std::string& word) {
  if (word.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:") ==
      std::string::npos)
    return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

std::string reproducing_command(const SoakArguments& options, Seed seed, const evaluation::Breach& finding) {
  std::string command =
      fmt::format("ttt soak --seed {} --{} {}", seed, options.draws_robots() ? "build" : "block", finding.block);
  if (const int turns = finding.turn > 0 ? finding.turn : options.turns; turns > 0)
    command += fmt::format(" --turns {}", turns);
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
  if (options.robot.plant) {
    // A config that was measured on one device and with one sensor need not suit the others.
    plan.plant = rig::plant_spec(plan.config);
    plan.vary_device = plan.vary_sensor = false;
  }
  for (const std::string& name : options.faults) plan.faults.push_back(&sim::find_fault(name));
  if (options.faults.empty() && !options.no_faults) {
    for (const sim::Fault& fault : sim::faults()) plan.faults.push_back(&fault);
  }
  return plan;
}

/// Calls `work` for each of `count` parts on all cores, and adds up what they return.
evaluation::SoakTally add_up(int count, const StopFlag& stop, const std::function<evaluation::SoakTally(int)>& work) {
  const bool show_progress = ::isatty(STDERR_FILENO) != 0;
  evaluation::SoakTally total;
  int done = 0;
  std::mutex guard;
  for_each_in_parallel(static_cast<std::size_t>(count), [&](std::size_t index) {
    if (stop.raised()) return;
    const evaluation::SoakTally tally = work(static_cast<int>(index));
    const std::scoped_lock lock(guard);
    total.add(tally);
    if (show_progress)
      fmt::print(stderr, "{}%: {} turns, {} violations\r", 100LL * ++done / count, total.turns(), total.violations);
  });
  if (show_progress) fmt::print(stderr, "\033[K");
  return total;
}

evaluation::SoakTally play_blocks(const SoakArguments& options, const evaluation::SoakPlan& plan,
                                  const StopFlag& stop) {
  constexpr int kEach = evaluation::kTurnsInBlock;
  const int turns = options.turns > 0 ? options.turns : 1000;
  return add_up((turns + kEach - 1) / kEach, stop, [&](int before) {
    return evaluation::soak_block(plan, options.block + before, std::min(kEach, turns - before * kEach), stop);
  });
}

/// Fills `builds`, and reports those that need a look. A single build is reported with its whole rehearsal.
evaluation::SoakTally play_builds(const SoakArguments& options, const evaluation::SoakPlan& plan, const StopFlag& stop,
                                  std::vector<evaluation::Build>& builds) {
  const bool single = options.build > 0;
  const int turns = options.turns > 0 ? options.turns : evaluation::kTurnsInBuild;
  TerminalPrompts audience(options.json, stop);
  builds.resize(single ? 1 : static_cast<std::size_t>(options.builds));
  evaluation::SoakTally total = add_up(static_cast<int>(builds.size()), stop, [&](int index) {
    evaluation::Build& build = builds[static_cast<std::size_t>(index)];
    build = evaluation::soak_build(plan, single ? options.build : index + 1, turns, stop, single ? &audience : nullptr);
    // Many builds take an hour, so a violation can be looked into meanwhile.
    if (!single && !build.tally.findings.empty())
      log::warn("A violation: " + reproducing_command(options, plan.seed, build.tally.findings.front()));
    return build.tally;
  });
  std::erase_if(builds, [](const evaluation::Build& build) { return build.number == 0; });
  for (const evaluation::Build& build : builds) {
    if (options.save_plant) replace_file(*options.save_plant, sim::plant_text(build.plant));
    if (options.save_config && !build.config_text.empty()) replace_file(*options.save_config, build.config_text);
    if (single || !build.plays_well() || !build.told.empty())
      options.json ? say(build_json(build)) : say(build_text(build));
  }
  return total;
}

void tell_speed(const evaluation::SoakTally& tally) {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  const double cpu_ms = 1000.0 * static_cast<double>(std::max<std::clock_t>(std::clock(), 1)) / CLOCKS_PER_SEC;
  const auto speed = static_cast<std::int64_t>(static_cast<double>(tally.robot_ms) / cpu_ms);
  // Speed and memory differ from run to run, so they stay out of standard output.
  fmt::print(stderr, "{} times real time on each core; {} KiB of memory at most.\n", speed, usage.ru_maxrss);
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
  if (options.draws_robots() && options.robot.plant) {
    throw bad_input(codes::kBadCall, "--builds and --build draw their own robots, and --plant names one.",
                    "Leave out one of them.");
  }
  const evaluation::SoakPlan plan = make_plan(options);
  const StopFlag& stop = stop_on_signals();
  std::vector<evaluation::Build> builds;
  const evaluation::SoakTally tally =
      options.draws_robots() ? play_builds(options, plan, stop, builds) : play_blocks(options, plan, stop);
  for (const evaluation::Breach& found : tally.findings) {
    const std::string command = reproducing_command(options, plan.seed, found);
    const std::string what = fmt::format("On {}, under {}, {}.", found.robot, found.faults, found.violation.what);
    options.json
        ? say(JsonObject().set("invariant", found.violation.invariant).set("message", what).set("command", command))
        : say(fmt::format("Invariant {} is violated. {}\n  {}", found.violation.invariant, what, command));
  }
  tell_speed(tally);
  options.json ? say(summary_json(tally, builds, plan.seed)) : say(summary_text(tally, builds, plan.seed));
  if (stop.raised()) throw fault(codes::kStopped, "The soak was stopped before its last turn.", "");
  return tally.violations > 0 ? kExitFound : kExitDone;
}

}  // namespace

void add_soak(Command& program) {
  const auto options = std::make_shared<SoakArguments>();
  Command command = program.add(
      "soak", "Play simulated games under faults, and let the plant judge them",
      {"ttt soak --turns 10000 --seed 1", "ttt soak --emulate rcx --fault missed-peg",
       "ttt soak --builds 100 --no-faults", "ttt soak --plant mine.toml --config fitted.toml", "ttt soak --list"});
  command.whole("--turns", options->turns, 1, 1'000'000'000,
                "How many turns to play; 1000, or 40 for each build, by default");
  command.seed(options->seed);
  const Option block = command.whole("--block", options->block, 0, 100'000'000,
                                     "Begin at this block of turns, to see a violation again");
  command.whole("--builds", options->builds, 1, 100'000, "Draw this many robots, rehearse setup on each, and play")
      .excludes(block);
  const Option build =
      command.whole("--build", options->build, 1, 100'000, "Only this drawn robot, with its rehearsal").excludes(block);
  command.text("--save-plant", "FILE", options->save_plant, "Write that robot for --plant").needs(build);
  command.text("--save-config", "FILE", options->save_config, "Write its config, if setup makes one").needs(build);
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
