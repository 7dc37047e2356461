#include "boards/cube/rerun.hpp"

namespace ttt::boards::cube {

Rerun::Rerun(const Recording& recording, NumberedPictures pictures, Game::Printer print)
    : recording_(recording),
      emulator_({}, true, std::move(pictures)),
      game_(emulator_, recording.setup, std::move(print)) {}

bool Rerun::step() {
  const std::vector<PlayerAction>& actions = recording_.actions;
  for (; next_action_ < actions.size() && actions[next_action_].beat <= game_.beats(); ++next_action_) {
    const PlayerAction& action = actions[next_action_];
    action.hint ? game_.count_hint() : game_.twist(action.twist);
  }
  if (complete() || std::chrono::steady_clock::now() > deadline_) return false;
  game_.beat();
  return true;
}

}  // namespace ttt::boards::cube
