#pragma once

#include "boards/grid/game_loop.hpp"
#include "boards/tiles/settings.hpp"

namespace ttt::boards {

/// Plays tic-tac-toe on nine buttons and nine servos. After a game, any button begins the next.
class TilesLoop : public GameLoop {
 public:
  static constexpr PromptCode kTwoButtons{"two_buttons", true};

  TilesLoop(const Parts& parts, const TilesSettings& settings);

  void step(game::Strategy& strategy) override;
  [[nodiscard]] bool uses_strategy() const override { return !two_people(); }
  [[nodiscard]] std::string describe_prompt() const override;

 private:
  void take_press(CellSet pressed);

  TilesSettings settings_;
  std::optional<Board> sent_;
};

}  // namespace ttt::boards
