#pragma once

#include "app/tables/simulated.hpp"
#include "hal/uno/link.hpp"
#include "sim/wire.hpp"

namespace ttt::app::tables {

/// The link to a table, real or simulated, and that table's time.
class Connection : public hal::Clock {
 public:
  /// The table that `config` names. A real one is not touched yet. A simulated one is built as `built` says.
  Connection(const controller::Config& config, const controller::Config& built, Seed seed);
  Connection(Simulated simulated, hal::uno::Identity firmware, Seed seed);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  [[nodiscard]] hal::Milliseconds now() override { return wire_ != nullptr ? simulated_time_ : real_.now(); }
  void sleep(hal::Milliseconds time) override;

  [[nodiscard]] hal::uno::Link& link() { return *link_; }
  /// Both are null for a real table.
  [[nodiscard]] boards::Model* model() const { return simulated_.model.get(); }
  [[nodiscard]] sim::Wire* wire() const { return wire_; }

 private:
  void lay_wire(Seed seed);

  hal::RealClock real_;
  hal::Milliseconds simulated_time_{0};
  Simulated simulated_;
  std::unique_ptr<hal::Transport> transport_;
  sim::Wire* wire_ = nullptr;
  std::optional<hal::uno::Link> link_;
};

}  // namespace ttt::app::tables
