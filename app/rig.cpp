#include "app/rig.hpp"

#include <fmt/core.h>

#include "app/simulation.hpp"
#include "base/text.hpp"
#include "hal/drivers.hpp"
#include "hal/link/port.hpp"

namespace ttt::app {

Rig::Rig(const controller::Config& config, Seed seed, const StopFlag& stop)
    : Rig(config, plant_spec(config), seed, stop) {}

Rig::Rig(const controller::Config& config, const sim::PlantSpec& spec, Seed seed, const StopFlag& stop)
    : config_(config) {
  if (config.simulated()) {
    const std::string emulated = lower(config.simulator.emulate);
    table_ = std::make_unique<sim::Table>(spec, emulated == "none" ? "sim" : emulated, seed, stop);
    return;
  }
  if (config.port.empty()) {
    throw bad_input("no_port", fmt::format("The device {} needs a port.", config.device),
                    "Give --port PATH, or set port in the config; `ttt doctor` lists the ports.");
  }
  port_ = hal::make_port(config.port, config.device);
  driver_ = hal::make_driver(config.device, *port_, real_clock_, stop);
}

controller::Hardware Rig::hardware() {
  if (table_) return {table_->device(), table_->world()};
  return {*driver_, real_clock_};
}

controller::TurnResult Rig::press_run(game::Strategy& strategy, Seed seed) {
  return controller::play_turn(hardware(), {.config = config_, .strategy = strategy, .seed = seed});
}

}  // namespace ttt::app
