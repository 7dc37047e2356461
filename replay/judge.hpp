#pragma once

#include <optional>
#include <string>

#include "game/strategy.hpp"
#include "replay/pictures.hpp"
#include "replay/recorded_turn.hpp"

namespace ttt::replay {

/// A judgement is what today's program makes of a turn's readings.
struct Judgement {
  controller::TurnResult result;
  /// If the readings did not go far enough to judge all of the turn, these sentences say what is missing.
  std::string caveat;
};

/// This holds the parts that a turn is judged with.
struct Judge {
  const controller::Config& config;
  /// If this is null, a board from a picture is taken as recorded.
  PictureReader* pictures = nullptr;
  /// If this is null, the recorded answer stands for the recorded board, and `fallback` plays any other.
  game::Strategy* strategy = nullptr;
  game::Strategy& fallback;

  /// Reads the board, chooses the move and checks the platform and the drop again, without any motion. A failure of
  /// the hardware stays as recorded. Throws if a picture that it needs is refused or damaged.
  [[nodiscard]] Judgement judge(const RecordedTurn& turn) const;
};

/// Tells whether a turn ended for a reason that other thresholds cannot change, such as a jammed belt.
[[nodiscard]] bool broke_down(const controller::TurnResult& result);

}  // namespace ttt::replay
