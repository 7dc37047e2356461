#include "boards/tiles/kind.hpp"

#include "boards/tiles/game_loop.hpp"
#include "boards/tiles/model.hpp"

namespace ttt::boards {

namespace {

void work_pins(core::Tiles& logic, TilesModel& model) {
  logic.tick(static_cast<std::uint8_t>(contacts_in_row(model.closed().bits(), logic.row())));
  for (const Cell box : game::kCells) model.pulse(box, logic.pulse_us(static_cast<std::uint8_t>(box.index())));
}

}  // namespace

hal::uno::Identity TilesKind::firmware() const { return core::kTilesFirmware; }

std::unique_ptr<GameLoop> TilesKind::make_game_loop(const GameLoop::Parts& parts) const {
  return std::make_unique<TilesLoop>(parts, settings);
}

Circuit TilesKind::simulate(Seed seed) const {
  return make_circuit(std::make_unique<TilesModel>(settings, seed), work_pins);
}

TerminalStyle TilesKind::terminal_style() const { return {.restart_hint = "Press any button for another game."}; }

std::vector<const Rules*> TilesKind::known_rules() const { return {&kTicTacToe}; }

}  // namespace ttt::boards
