#include "sim/uno/grid_table.hpp"

#include "sim/uno/board.hpp"

namespace ttt::sim::uno {

namespace {

class CircuitBoard : public Board {
 public:
  CircuitBoard(const boards::Circuit& circuit, Seed seed)
      : Board(seed), model_(*circuit.model), boot_(circuit.boot), work_pins_(circuit.work_pins) {}

  /// These tables have no Run button.
  void press_run() override {}

 private:
  hal::uno::Endpoint& boot() override { return boot_(); }
  void work_pins() override {
    model_.tick();
    work_pins_();
  }
  void float_pins() override { model_.tick(); }

  boards::Model& model_;
  std::function<hal::uno::Endpoint&()> boot_;
  std::function<void()> work_pins_;
};

}  // namespace

GridTable make_grid_table(const boards::GridKind& kind, Seed seed) {
  boards::Circuit circuit = kind.simulate(derive_seed(seed, 1));
  auto uno = std::make_unique<CircuitBoard>(circuit, derive_seed(seed, 2));
  return {std::move(circuit.model), std::move(uno)};
}

}  // namespace ttt::sim::uno
