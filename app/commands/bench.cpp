#include "evaluation/bench.hpp"

#include <fmt/core.h>

#include <cmath>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/robot_options.hpp"
#include "base/error_codes.hpp"
#include "base/parallel.hpp"

namespace ttt::app {
namespace {

struct BenchArguments {
  RobotOptions robot;
  int turns = 50;
  std::optional<Seed> seed;
  std::optional<std::string> robots;
  bool json = false;
};

using Row = evaluation::BenchRow;

double rounded(double value) { return std::round(value * 1000) / 1000; }

/// A row whose turns all failed has no times to compare.
std::string ratio_text(double time_s, double other_s) {
  return time_s > 0 && other_s > 0 ? fmt::format("{:.2f}", time_s / other_s) : "-";
}

void print_row_json(const Row& row, double classic_s) {
  const evaluation::Timing& timing = row.timing;
  JsonObject phases;
  for (const controller::Phase phase : controller::kPhases) {
    phases.set(name(phase), rounded(timing.phases_s.at(static_cast<std::size_t>(phase))));
  }
  say(JsonObject()
          .set("mechanism", row.mechanism())
          .set("robot", row.robot)
          .set("device", row.device())
          .set("sensor", row.config.sensor)
          .set("procedure", row.config.procedure)
          .set("turns", timing.turns)
          .set("failed", timing.failed)
          .set("phases_s", phases)
          .set("mean_s", rounded(timing.mean_s))
          .set("to_drop_s", rounded(timing.to_drop_s))
          .set("slowest_s", timing.slowest_s)
          .set("first_s", timing.first_s)
          .set("classic_s", rounded(classic_s))
          .set("bound_s", rounded(timing.bound_s))
          .set("of_classic", rounded(timing.mean_s / classic_s))
          .set("of_bound", rounded(timing.mean_s / timing.bound_s))
          .set("least_of_bound", rounded(timing.least_of_bound))
          .set("within_8_mm", rounded(timing.within_8_mm))
          .set("worst_error_mm", rounded(timing.worst_error_mm))
          .set("times_real_time", std::llround(timing.times_real_time)));
}

void print_heading(int turns, Seed seed) {
  say(fmt::format("Seconds on the robot's clock, from Run to parked: {} with seed {}.\n",
                  turns == 1 ? "one turn" : fmt::format("means of {} turns", turns), seed));
  std::string heading = fmt::format("{:<10}{:<9}{:<7}{:<9}", "mechanism", "device", "sensor", "procedure");
  for (const controller::Phase phase : controller::kPhases) heading += fmt::format(" {:>5}", name(phase));
  say(heading + "  total landed slowest  first  bound /classic /bound in 8 mm worst mm x real");
}

void print_row(const Row& row, double classic_s) {
  const evaluation::Timing& timing = row.timing;
  std::string line =
      fmt::format("{:<10}{:<9}{:<7}{:<9}", row.mechanism(), row.device(), row.config.sensor, row.config.procedure);
  for (const controller::Phase phase : controller::kPhases) {
    line += fmt::format(" {:>{}.2f}", timing.phases_s.at(static_cast<std::size_t>(phase)),
                        std::max<std::size_t>(name(phase).size(), 5));
  }
  line += fmt::format(" {:6.2f} {:6.2f} {:7.2f} {:6.2f} {:6.2f} {:>8} {:>6} {:6.1f}% {:8.1f} {:6.0f}", timing.mean_s,
                      timing.to_drop_s, timing.slowest_s, timing.first_s, timing.bound_s,
                      ratio_text(timing.mean_s, classic_s), ratio_text(timing.mean_s, timing.bound_s),
                      100 * timing.within_8_mm, timing.worst_error_mm, timing.times_real_time);
  say(timing.failed > 0 ? fmt::format("{}  {} FAILED", line, timing.failed) : line);
}

std::vector<Row> plan_rows(const BenchArguments& options, Seed seed) {
  const RobotOptions& robot = options.robot;
  const controller::Config config = robot.load_to_simulate();
  if (options.robots && robot.plant)
    throw bad_input(codes::kBadCall, "--robots and --plant both say how the robot is built.", "Leave one of them out.");
  if (options.robots)
    return evaluation::plan_rows_for_robots(config, *options.robots, robot.emulate, robot.sensor, seed);
  std::vector<Row> rows = evaluation::plan_rows(config, robot.emulate, robot.sensor);
  if (!robot.config && !robot.plant && !robot.emulate) evaluation::add_other_mechanisms(rows);
  return rows;
}

int run_bench(const BenchArguments& options) {
  const Seed seed = options.seed.value_or(1);
  std::vector<Row> rows = plan_rows(options, seed);
  for_each_in_parallel(rows.size(), [&](std::size_t index) {
    rows[index].timing = evaluation::time_turns(rows[index].config, options.turns, seed);
  });

  if (!options.json) print_heading(options.turns, seed);
  int failed = 0;
  for (const Row& row : rows) {
    if (!options.json && !row.robot.empty() && &row == &rows[row.baseline]) say(row.robot + ":");
    (options.json ? print_row_json : print_row)(row, rows[row.baseline].timing.mean_s);
    failed += row.timing.failed;
  }
  if (options.json)
    say(JsonObject().set("rows", rows.size()).set("turns", options.turns).set("seed", seed).set("failed", failed));
  return failed > 0 ? kExitFound : kExitDone;
}

}  // namespace

void add_bench(Command& program) {
  const auto options = std::make_shared<BenchArguments>();
  Command command =
      program.add("bench", "Time each phase of a simulated turn, beside the classic procedure and the lower bound",
                  {"ttt bench", "ttt bench --emulate rcx --sensor light --turns 200 --json"});
  command.whole("--turns", options->turns, 1, 1'000'000, "How many turns to time for each row; 50 by default");
  command.seed(options->seed);
  options->robot.add_config(command);
  options->robot.add_plant(command);
  command.text("--robots", "FOLDER", options->robots, "Rehearse setup on each plant file there, and time those robots");
  command.text("--emulate", "NAME", options->robot.emulate, "Only this emulated device; none is the built-in one");
  command.text("--sensor", "NAME", options->robot.sensor, "Only light or camera").one_of({"light", "camera"});
  command.json(options->json);
  command.action([options] { return run_bench(*options); });
}

}  // namespace ttt::app
