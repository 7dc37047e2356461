#pragma once

#include "boards/grid/grid_kind.hpp"
#include "boards/mole/settings.hpp"

namespace ttt::boards {

/// Tic-Tac-Mole has nine touch pads with a pixel under each, a hammer and a restart button.
class MoleKind final : public GridKind {
 public:
  static constexpr const char* kName = "mole";

  [[nodiscard]] std::string name() const override { return kName; }
  [[nodiscard]] std::unique_ptr<TableKind> clone() const override { return std::make_unique<MoleKind>(*this); }
  [[nodiscard]] std::vector<Setting> bind_settings() override { return settings.bind(); }
  [[nodiscard]] hal::uno::Identity firmware() const override;
  [[nodiscard]] std::unique_ptr<GameLoop> make_game_loop(const GameLoop::Parts& parts) const override;
  [[nodiscard]] Circuit simulate(Seed seed) const override;
  [[nodiscard]] TerminalStyle terminal_style() const override;
  [[nodiscard]] Players* players() override { return nullptr; }

  MoleSettings settings;

 private:
  [[nodiscard]] std::vector<const Rules*> known_rules() const override;
  void run_checks(Tester& tester) const override;
};

}  // namespace ttt::boards
