#include "boards/mole/kind.hpp"

#include <algorithm>

#include "boards/mole/game_loop.hpp"
#include "boards/mole/model.hpp"

namespace ttt::boards {

namespace {

void work_pins(core::Mole& logic, MoleModel& model) {
  constexpr double kCountsPerUs = 2;
  const double counts = std::min<double>(model.charge_us({logic.pad() + 1}) * kCountsPerUs, core::kMostCounts);
  if (logic.tick(static_cast<std::uint8_t>(counts), model.restart_closed())) model.light(logic.strip());
  model.pulse_hammer(logic.hammer_us());
}

}  // namespace

hal::uno::Identity MoleKind::firmware() const { return core::kMoleFirmware; }

std::unique_ptr<GameLoop> MoleKind::make_game_loop(const GameLoop::Parts& parts) const {
  return std::make_unique<MoleLoop>(parts, settings);
}

Circuit MoleKind::simulate(Seed seed) const {
  return make_circuit(std::make_unique<MoleModel>(settings, seed), work_pins);
}

TerminalStyle MoleKind::terminal_style() const {
  return {.restart_hint = "Press the restart button for another game.",
          .x_label = "The kept score: players",
          .o_label = "the mole",
          .keeps_score = true,
          .real_time = true};
}

std::vector<const Rules*> MoleKind::known_rules() const { return {&kMoleRules}; }

}  // namespace ttt::boards
