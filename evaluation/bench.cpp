#include "evaluation/bench.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <set>

#include "base/error_codes.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "controller/checkup/plotter.hpp"
#include "evaluation/bound.hpp"
#include "evaluation/builder.hpp"
#include "evaluation/judge.hpp"
#include "game/catalogue.hpp"
#include "rig/device_choice.hpp"
#include "rig/rig.hpp"

namespace ttt::evaluation {
namespace {

double thread_seconds() {
  timespec time{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

std::set<std::filesystem::path> plant_files_in(const std::string& folder) {
  std::set<std::filesystem::path> files;
  std::error_code problem;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder, problem)) {
    if (lower(file.extension().string()) == ".toml" && !file.filename().string().starts_with('.')) files.insert(file);
  }
  if (!files.empty()) return files;
  throw bad_input(
      codes::kBadCall,
      fmt::format("{} gives no plant file: {}.", folder, problem ? problem.message() : "none ends in .toml"),
      "Name a folder of plant files.");
}

controller::Config rehearse_setup(const controller::Config& config, Seed seed) {
  const StopFlag never;
  rig::Rig rig(config, seed, never);
  Builder builder(rig.simulated()->world(), seed);
  Checkup checkup(builder);
  std::optional<controller::Config> fitted;
  checkup.attempt("setup", [&] { fitted = controller::fit_plotter(checkup, rig.hardware(), config); });
  for (const Finding& finding : checkup.findings()) {
    if (finding.verdict == Verdict::kFault)
      log::warn_once(fmt::format("Setup found a fault in {}. {}", config.simulator.plant_file, finding.message));
  }
  if (!fitted) {
    throw bad_input(codes::kBadCall, fmt::format("Setup could not measure {}.", config.simulator.plant_file),
                    "Mend that file or take it out of the folder, and check that the config has its mechanism.");
  }
  fitted->simulator.plant_file = config.simulator.plant_file;
  return *fitted;
}

/// A config may park the head elsewhere than where it stood at power-on, and later turns then begin and end there.
sim::PlantSpec as_parked(const sim::Plant& plant) {
  // A head that is this near has only slid as it braked.
  constexpr double kSamePlaceMm = 12;
  sim::PlantSpec spec = plant.spec();
  if (sim::distance_mm(plant.grip_point(), spec.start) > kSamePlaceMm) spec.start = plant.grip_point();
  return spec;
}

}  // namespace

std::string BenchRow::mechanism() const {
  const std::string& name = config.mechanisms.chosen_name;
  return name == "pegs" && config.mechanisms.chosen().pneumatic_pliers() ? "pneumatic" : name;
}

std::vector<BenchRow> plan_rows(controller::Config config, const std::optional<std::string>& only_device,
                                const std::optional<std::string>& only_sensor) {
  std::vector<std::string> devices;
  if (!only_device) devices = rig::suitable_emulations(config);
  devices.insert(devices.begin(), only_device.value_or("none"));
  config.device = "sim";
  std::vector<BenchRow> rows;
  for (const std::string& device : devices) {
    const std::size_t baseline = rows.size();
    for (const auto& [sensor, procedure] : {std::pair("light", "classic"), {"light", "quick"}, {"camera", "quick"}}) {
      config.simulator.emulate = device;
      config.sensor = sensor;
      config.procedure = procedure;
      if (rows.size() == baseline || only_sensor.value_or(sensor) == sensor) rows.push_back({config, baseline});
    }
  }
  return rows;
}

std::vector<BenchRow> plan_rows_for_robots(const controller::Config& config, const std::string& folder,
                                           const std::optional<std::string>& only_device,
                                           const std::optional<std::string>& only_sensor, Seed seed) {
  const std::string device = only_device.value_or("none");
  std::vector<BenchRow> rows;
  for (const std::filesystem::path& file : plant_files_in(folder)) {
    const std::size_t baseline = rows.size();
    for (BenchRow row : plan_rows(config, device, only_sensor)) {
      row.config.simulator.plant_file = file;
      const std::string procedure = row.config.procedure;
      row.config.procedure = config.procedure;
      const bool measured = rows.size() > baseline && rows.back().config.sensor == row.config.sensor;
      row.config = measured ? rows.back().config : rehearse_setup(row.config, seed);
      row.config.procedure = procedure;
      rows.push_back({.config = row.config, .baseline = baseline, .robot = file.stem()});
    }
  }
  return rows;
}

void add_other_mechanisms(std::vector<BenchRow>& rows) {
  const BenchRow first = rows.at(1);
  for (const std::string& name : first.config.mechanisms.names()) {
    if (name != first.config.mechanisms.chosen_name) rows.emplace_back(first).config.mechanisms.chosen_name = name;
  }
  constexpr int kPumpingMs = 2000;
  auto& with_air = rows.emplace_back(first).config.mechanisms.get<motion::pegs::Machine>();
  with_air.pliers_kind = "pneumatic";
  with_air.stroke_ms = kPumpingMs;
  with_air.lamp = "always";
}

Timing time_turns(const controller::Config& config, int turns, Seed seed) {
  const StopFlag never;
  rig::Rig rig(config, seed, never);
  sim::World& world = rig.simulated()->world();
  sim::Pieces& pieces = world.plant().pieces();
  const motion::MechanismConfig& mechanism = config.mechanisms.chosen();
  const Checks checks{config.sensor != "camera", mechanism.homes_itself(), mechanism.feels_its_place()};
  const std::unique_ptr<game::Strategy> flat = game::make_strategy("flat");
  Random random(seed);
  hal::Milliseconds pressed{};
  hal::Milliseconds released{};
  world.every_tick([&] {
    if (pieces.drops().empty()) released = world.now();
  });
  const auto play = [&] {
    pieces.lay_out(random.pick(game::robot_positions()));
    pieces.supply();
    world.sleep(hal::Milliseconds(1000));  // A tune may still be playing.
    pressed = world.now();
    return controller::play_turn(rig.hardware(), {.config = config, .strategy = *flat, .seed = random.next()});
  };

  Timing timing{.turns = turns, .first_s = hal::seconds(play().time())};
  const sim::PlantSpec parked = as_parked(world.plant());
  std::array<double, game::kCells.size()> bounds_s{};
  for (const game::Cell cell : game::kCells) bounds_s[cell.index()] = lower_bound_s(parked, checks, cell);
  const double started_s = thread_seconds();
  for (int turn = 0; turn < turns; ++turn) {
    const controller::TurnResult result = play();
    const std::optional<double> error_mm = result.move ? pieces.error_mm(*result.move) : std::nullopt;
    if (!error_mm) {
      ++timing.failed;
      continue;
    }
    for (std::size_t phase = 0; phase < timing.phases_s.size(); ++phase) {
      timing.phases_s[phase] += hal::seconds(result.phase_times[phase]);
    }
    timing.mean_s += hal::seconds(result.time());
    timing.to_drop_s += hal::seconds(released - pressed) + sim::kFallS;
    const double bound_s = bounds_s[result.move->index()];
    timing.bound_s += bound_s;
    const double of_bound = hal::seconds(result.time()) / bound_s;
    if (timing.least_of_bound == 0 || of_bound < timing.least_of_bound) timing.least_of_bound = of_bound;
    timing.within_8_mm += *error_mm <= kGoodDropMm ? 1 : 0;
    timing.slowest_s = std::max(timing.slowest_s, hal::seconds(result.time()));
    timing.worst_error_mm = std::max(timing.worst_error_mm, *error_mm);
  }
  timing.times_real_time = timing.mean_s / (thread_seconds() - started_s);

  const double moved = std::max(turns - timing.failed, 1);
  for (double& phase_s : timing.phases_s) phase_s /= moved;
  timing.mean_s /= moved;
  timing.to_drop_s /= moved;
  timing.bound_s /= moved;
  timing.within_8_mm /= moved;
  return timing;
}

}  // namespace ttt::evaluation
