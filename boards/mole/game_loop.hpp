#pragma once

#include "boards/grid/game_loop.hpp"
#include "boards/mole/rules.hpp"
#include "boards/mole/settings.hpp"

namespace ttt::boards {

/// Plays Tic-Tac-Mole. The host picks each mole and keeps the game; the firmware shows the mole and times the hit.
class MoleLoop : public GameLoop {
 public:
  static constexpr PromptCode kPressRestart{"press_restart"};
  static constexpr PromptCode kMoleUp{"mole"};

  MoleLoop(const Parts& parts, const MoleSettings& settings);

  void step(game::Strategy& strategy) override;
  void restart() override;
  void set_aside() override;
  [[nodiscard]] bool uses_strategy() const override { return settings_.strategy_picks_cell(); }
  [[nodiscard]] std::string describe_prompt() const override;

 private:
  struct Round {
    Cell cell;
    int wait_ms;
  };

  void send_mole(game::Strategy& strategy);
  void follow(const core::MoleStatus& status);

  MoleSettings settings_;
  bool started_ = false;
  std::optional<Round> round_;
  std::uint8_t rounds_ = 0;
};

}  // namespace ttt::boards
