#pragma once

#include "boards/table_kind.hpp"
#include "controller/config/config.hpp"
#include "sim/uno/grid_table.hpp"
#include "sim/wire.hpp"

namespace ttt::rig {

/// This connects to a table's Uno, either through a port or by a simulated wire that has its own time.
class TableConnection : public boards::UnoConnection {
 public:
  /// The port is not touched before the link connects.
  TableConnection(std::unique_ptr<hal::Transport> port, hal::uno::Identity firmware);
  TableConnection(sim::uno::GridTable simulated, hal::uno::Identity firmware, Seed seed);
  TableConnection(const TableConnection&) = delete;
  TableConnection& operator=(const TableConnection&) = delete;

  [[nodiscard]] hal::Milliseconds now() override { return wire_ != nullptr ? simulated_time_ : real_.now(); }
  void sleep(hal::Milliseconds time) override;
  [[nodiscard]] hal::uno::Link& link() override { return link_; }
  [[nodiscard]] boards::Model* model() const override { return simulated_.model.get(); }
  /// Returns null for a real table.
  [[nodiscard]] sim::Wire* wire() const { return wire_; }

 private:
  hal::RealClock real_;
  hal::Milliseconds simulated_time_{0};
  sim::uno::GridTable simulated_;
  std::unique_ptr<hal::Transport> transport_;
  sim::Wire* wire_ = nullptr;
  hal::uno::Link link_;
};

/// This opens the table that a config names, real or simulated. It does for the other tables what Rig does for the
/// plotter.
class TableRig : public boards::TableHost {
 public:
  TableRig(const controller::Config& config, Seed seed) : TableRig(config, config, seed) {}
  /// A simulated table is built as `built` says, whatever `config` believes.
  TableRig(controller::Config config, controller::Config built, Seed seed)
      : config_(std::move(config)), built_(std::move(built)), seed_(seed) {}

  [[nodiscard]] Seed seed() const override { return seed_; }
  [[nodiscard]] LogPlacer prepare_recording() override;
  [[nodiscard]] TableConnection& uno() override;

 private:
  controller::Config config_;
  controller::Config built_;
  Seed seed_;
  std::optional<TableConnection> connection_;
};

}  // namespace ttt::rig
