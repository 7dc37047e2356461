#pragma once

#include <span>
#include <string_view>

namespace ttt::hal {

/// The sounds that the robot can make. kWin and kLoss mean that the robot has won or lost.
enum class Sound { kWin, kLoss, kDraw, kRefusal, kNoPiece, kYourMove, kPutBack };

struct Note {
  int hertz;
  int length_ms;
  bool operator==(const Note&) const = default;
};

/// Returns a sound's tune. It has at most three notes, from 250 Hz up, so that every device can play it.
[[nodiscard]] std::span<const Note> tune(Sound sound);

/// Returns a sound's name in snake_case, such as "no_piece".
[[nodiscard]] std::string_view name(Sound sound);

}  // namespace ttt::hal
