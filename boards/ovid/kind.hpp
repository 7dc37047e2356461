#pragma once

#include "boards/grid/grid_kind.hpp"
#include "boards/ovid/settings.hpp"

namespace ttt::boards {

/// The board for Ovid's Game has nine holes that sense whose token is in them.
class OvidKind final : public GridKind {
 public:
  static constexpr const char* kName = "ovid";

  [[nodiscard]] std::string name() const override { return kName; }
  [[nodiscard]] std::unique_ptr<TableKind> clone() const override { return std::make_unique<OvidKind>(*this); }
  [[nodiscard]] std::vector<Setting> bind_settings() override { return settings.bind(); }
  [[nodiscard]] hal::uno::Identity firmware() const override;
  [[nodiscard]] std::unique_ptr<GameLoop> make_game_loop(const GameLoop::Parts& parts) const override;
  [[nodiscard]] Circuit simulate(Seed seed) const override;
  [[nodiscard]] TerminalStyle terminal_style() const override;
  [[nodiscard]] Players* players() override { return &settings.players; }

  OvidSettings settings;

 private:
  [[nodiscard]] std::vector<const Rules*> known_rules() const override;
  void run_checks(Tester& tester) const override;
};

}  // namespace ttt::boards
