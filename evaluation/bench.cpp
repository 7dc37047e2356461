#include "evaluation/bench.hpp"

#include <algorithm>
#include <ctime>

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
  std::array<double, game::kCells.size()> bounds_s{};
  for (const game::Cell cell : game::kCells) {
    bounds_s[cell.index()] = config.mechanisms.chosen().lower_bound_s(config.sensor != "camera", cell);
  }
  const StopFlag never;
  rig::Rig rig(config, seed, never);
  sim::World& world = rig.simulated()->world();
  sim::Pieces& pieces = world.plant().pieces();
  const std::unique_ptr<game::Strategy> flat = game::make_strategy("flat");
  Random random(seed);
  const auto play = [&] {
    pieces.lay_out(random.pick(game::robot_positions()));
    pieces.supply();
    world.sleep(hal::Milliseconds(1000));  // A tune may still be playing.
    return controller::play_turn(rig.hardware(), {.config = config, .strategy = *flat, .seed = random.next()});
  };

  Timing timing{.turns = turns, .first_s = hal::seconds(play().time())};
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
    timing.bound_s += bounds_s[result.move->index()];
    timing.slowest_s = std::max(timing.slowest_s, hal::seconds(result.time()));
    timing.worst_error_mm = std::max(timing.worst_error_mm, *error_mm);
  }
  timing.times_real_time = timing.mean_s / (thread_seconds() - started_s);

  const double moved = std::max(turns - timing.failed, 1);
  for (double& phase_s : timing.phases_s) phase_s /= moved;
  timing.mean_s /= moved;
  timing.bound_s /= moved;
  return timing;
}

}  // namespace ttt::evaluation
