#include "rig/table_rig.hpp"

#include <fmt/core.h>

#include "controller/error_codes.hpp"
#include "hal/link/port.hpp"
#include "hal/uno/kind.hpp"
#include "rig/error_codes.hpp"
#include "rig/log_location.hpp"
#include "sim/uno/board.hpp"

namespace ttt::rig {

TableConnection::TableConnection(std::unique_ptr<hal::Transport> port, hal::uno::Identity firmware)
    : transport_(std::move(port)), link_(*transport_, *this, firmware) {}

TableConnection::TableConnection(sim::uno::GridTable simulated, hal::uno::Identity firmware, Seed seed)
    : simulated_(std::move(simulated)),
      transport_(std::make_unique<sim::Wire>(sim::uno::kWire, *simulated_.uno, *this, derive_seed(seed, 3))),
      wire_(dynamic_cast<sim::Wire*>(transport_.get())),
      link_(*transport_, *this, firmware) {}

void TableConnection::sleep(hal::Milliseconds time) {
  if (wire_ == nullptr) return real_.sleep(time);
  for (; time.count() > 0; --time) {
    ++simulated_time_;
    wire_->tick();
  }
}

TableRig::LogPlacer TableRig::prepare_recording() {
  if (!config_.recorded()) return {};
  require_named_log_recordable(config_);
  return [recording = config_.recording] { return next_log_location(recording); };
}

TableConnection& TableRig::uno() {
  if (connection_) return *connection_;
  const boards::GridKind& kind = boards::as_grid_kind(built_.table_kind());
  if (config_.simulated()) return connection_.emplace(sim::uno::make_grid_table(kind, seed_), kind.firmware(), seed_);
  if (config_.device != hal::uno::kind().name) {
    throw bad_input(
        codes::kBadConfig,
        fmt::format("The table {} runs on an Arduino Uno, not on the device {}.", config_.table, config_.device),
        "Set device to uno, or to sim.");
  }
  if (config_.port.empty()) {
    throw bad_input(codes::kNoPort, "The table's Arduino needs a port.",
                    "Give --port PATH, or set port in the config; `ttt doctor` lists the ports.");
  }
  return connection_.emplace(hal::make_port(config_.port, hal::uno::kind()), kind.firmware());
}

}  // namespace ttt::rig
