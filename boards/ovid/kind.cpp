#include "boards/ovid/kind.hpp"

#include "boards/ovid/game_loop.hpp"
#include "boards/ovid/model.hpp"

namespace ttt::boards {

namespace {

void work_pins(core::Ovid& logic, OvidModel& model) {
  const unsigned closed = model.closed();
  logic.tick(static_cast<std::uint8_t>(contacts_in_row(closed, logic.row()) | contacts_in_row(closed >> 9U, logic.row())
                                                                                  << 3U));
}

}  // namespace

hal::uno::Identity OvidKind::firmware() const { return core::kOvidFirmware; }

std::unique_ptr<GameLoop> OvidKind::make_game_loop(const GameLoop::Parts& parts) const {
  return std::make_unique<OvidLoop>(parts, settings);
}

Circuit OvidKind::simulate(Seed seed) const {
  return make_circuit(std::make_unique<OvidModel>(settings, seed), work_pins);
}

TerminalStyle OvidKind::terminal_style() const { return {.restart_hint = "Take all the tokens off for another game."}; }

std::vector<const Rules*> OvidKind::known_rules() const {
  std::vector<const Rules*> all{&kTicTacToe};
  for (const OvidRules& variant : ovid_variants()) all.push_back(&variant);
  return all;
}

}  // namespace ttt::boards
