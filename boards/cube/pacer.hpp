#pragma once

#include <algorithm>
#include <chrono>

#include "boards/cube/game.hpp"

namespace ttt::boards::cube {

/// This says when each beat is due on the wall clock.
class Pacer {
 public:
  using Clock = std::chrono::steady_clock;

  /// Returns true if a beat is due, and counts it as done. Beats that a busy computer has long missed are left out.
  [[nodiscard]] bool take_beat(double speed) {
    const Clock::time_point now = Clock::now();
    if (now < due_) return false;
    due_ = std::max(due_, now - (kBeatsInTick * kBeat)) + std::chrono::duration_cast<Clock::duration>(kBeat / speed);
    return true;
  }

  [[nodiscard]] std::chrono::milliseconds time_to_beat() const {
    return std::chrono::ceil<std::chrono::milliseconds>(std::max(due_ - Clock::now(), Clock::duration::zero()));
  }

 private:
  Clock::time_point due_ = Clock::now();
};

}  // namespace ttt::boards::cube
