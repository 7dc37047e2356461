#include "app/tables/simulated.hpp"

#include <algorithm>

#include "app/tables/specs.hpp"
#include "sim/uno/board.hpp"

namespace ttt::app::tables {

namespace {

namespace core = boards::core;

/// The three contacts of a row, from a bit for each cell.
unsigned in_row(unsigned cells, int row) { return (cells >> (3 * row)) & 7U; }

void wire_up(core::Tiles& logic, boards::TilesModel& model) {
  logic.tick(static_cast<std::uint8_t>(in_row(model.closed().bits(), logic.row())));
  for (const game::Cell box : game::kCells) model.pulse(box, logic.pulse_us(static_cast<std::uint8_t>(box.index())));
}

void wire_up(core::Ovid& logic, boards::OvidModel& model) {
  const unsigned closed = model.closed();
  logic.tick(static_cast<std::uint8_t>(in_row(closed, logic.row()) | in_row(closed >> 9U, logic.row()) << 3U));
}

void wire_up(core::Mole& logic, boards::MoleModel& model) {
  constexpr double kCountsPerUs = 2;
  const double counts = std::min<double>(model.charge_us({logic.pad() + 1}) * kCountsPerUs, core::kMostCounts);
  if (logic.tick(static_cast<std::uint8_t>(counts), model.restart_closed())) model.light(logic.strip());
  model.pulse_hammer(logic.hammer_us());
}

template <typename Logic, typename Model>
class Uno : public sim::uno::Board {
 public:
  Uno(Model& model, Seed seed) : Board(seed), model_(model) {}

  void press_run() override {}

 private:
  hal::uno::Endpoint& boot() override { return logic_.emplace(); }
  void work_pins() override {
    model_.tick();
    wire_up(*logic_, model_);
  }
  void float_pins() override { model_.tick(); }

  Model& model_;
  std::optional<Logic> logic_;
};

template <typename Logic, typename Model, typename Spec>
Simulated build(const Spec& spec, Seed seed) {
  auto model = std::make_unique<Model>(spec, derive_seed(seed, 1));
  auto uno = std::make_unique<Uno<Logic, Model>>(*model, derive_seed(seed, 2));
  return {std::move(model), std::move(uno)};
}

}  // namespace

Simulated simulate(const controller::Config& config, Seed seed) {
  if (config.table == "tiles") return build<core::Tiles, boards::TilesModel>(tiles_spec(config), seed);
  if (config.table == "ovid") return build<core::Ovid, boards::OvidModel>(ovid_spec(config), seed);
  return build<core::Mole, boards::MoleModel>(mole_spec(config), seed);
}

std::vector<game::Cell> typed_cells(std::string_view line) {
  std::vector<game::Cell> cells;
  if (line.starts_with('-') || line.find_first_not_of("123456789 \t,;->") != std::string_view::npos) return cells;
  for (const char letter : line) {
    if (letter >= '1' && letter <= '9') cells.push_back({letter - '0'});
  }
  return cells.size() > 2 ? std::vector<game::Cell>() : cells;
}

}  // namespace ttt::app::tables
