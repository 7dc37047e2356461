#pragma once

#include <span>
#include <string_view>

namespace ttt::hal {

/// Win and loss are the robot's.
enum class Sound { kWin, kLoss, kDraw, kRefusal, kNoPiece, kYourMove, kPutBack };

struct Note {
  int hertz;
  int length_ms;
  bool operator==(const Note&) const = default;
};

/// At most three notes, from 250 Hz up, which every device can play.
[[nodiscard]] std::span<const Note> tune(Sound sound);

/// In snake_case, as in "no_piece".
[[nodiscard]] std::string_view name(Sound sound);

}  // namespace ttt::hal
