#include "app/tables/connection.hpp"

#include <fmt/core.h>

#include "app/tables/specs.hpp"
#include "hal/link/port.hpp"
#include "sim/uno/board.hpp"

namespace ttt::app::tables {

Connection::Connection(const controller::Config& config, const controller::Config& built, Seed seed) {
  if (config.simulated()) {
    simulated_ = simulate(built, seed);
    lay_wire(seed);
  } else if (config.device != "uno") {
    throw bad_input(
        "bad_config",
        fmt::format("The table {} runs on an Arduino Uno, not on the device {}.", config.table, config.device),
        "Set device to uno, or to sim.");
  } else if (config.port.empty()) {
    throw bad_input("no_port", "The table's Arduino needs a port.",
                    "Give --port PATH, or set port in the config; `ttt doctor` lists the ports.");
  } else {
    transport_ = hal::make_port(config.port, config.device);
  }
  link_.emplace(*transport_, *this, firmware_for(config));
}

Connection::Connection(Simulated simulated, hal::uno::Identity firmware, Seed seed) : simulated_(std::move(simulated)) {
  lay_wire(seed);
  link_.emplace(*transport_, *this, firmware);
}

void Connection::lay_wire(Seed seed) {
  auto wire = std::make_unique<sim::Wire>(sim::uno::kWire, *simulated_.uno, *this, derive_seed(seed, 3));
  wire_ = wire.get();
  transport_ = std::move(wire);
}

void Connection::sleep(hal::Milliseconds time) {
  if (wire_ == nullptr) return real_.sleep(time);
  for (; time.count() > 0; --time) {
    ++simulated_time_;
    wire_->tick();
  }
}

}  // namespace ttt::app::tables
