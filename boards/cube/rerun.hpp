#pragma once

#include <chrono>

#include "boards/cube/game_log.hpp"

namespace ttt::boards::cube {

/// This plays a recording again as fast as it can, on ports of its own.
class Rerun {
 public:
  /// A script may be slow and a recording long, so a rerun gives up after this time.
  static constexpr std::chrono::seconds kPatience{15};

  /// `pictures` are the numbered ones. The recording must have a script, and must outlive this object.
  Rerun(const Recording& recording, NumberedPictures pictures, Game::Printer print);

  /// Does what the player did after the present beat, and goes on to the next. Returns false at the recording's end, or
  /// once the patience is used up.
  bool step();
  [[nodiscard]] bool complete() const { return game_.beats() >= recording_.beats; }
  [[nodiscard]] const Game& game() const { return game_; }

 private:
  const Recording& recording_;
  std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::now() + kPatience;
  Emulator emulator_;
  Game game_;
  std::size_t next_action_ = 0;
};

}  // namespace ttt::boards::cube
