#include "boards/mole/settings.hpp"

#include "boards/grid/servo.hpp"

namespace ttt::boards {

std::vector<Setting> MoleSettings::bind() {
  constexpr const char* kTouch =
      "How far above its rest each pad of the row reads when touched; from `ttt mole --calibrate`.";
  return {
      Setting::choice("mole.level", level, "easy: the mole picks a cell by chance. hard: the strategy picks it.",
                      {"easy", "hard"}),
      {"mole.mole_ms", &mole_ms, "How long a mole stays up.", 200, 10'000},
      Setting::choice("mole.strip", strip, "How the pixels run from cell 1: serpentine or rows.",
                      {"serpentine", "rows"}),
      {"mole.brightness_percent", &brightness_percent, "The pixels' brightness.", 5, 100},
      {"mole.top_touch_counts", &touch_counts[0], kTouch, 4, 200},
      {"mole.middle_touch_counts", &touch_counts[1], kTouch, 4, 200},
      {"mole.bottom_touch_counts", &touch_counts[2], kTouch, 4, 200},
      {"mole.hammer_rest_degrees", &hammer_rest_degrees, "The servo's angle with the hammer raised.", 0, 180},
      {"mole.hammer_strike_degrees", &hammer_strike_degrees, "Its angle with the hammer down.", 0, 180},
  };
}

core::MoleCommand MoleSettings::command(const Board& board) const {
  core::MoleCommand command{.player = static_cast<core::Cells>(board.cells(Piece::kVisitor).bits()),
                            .mole = static_cast<core::Cells>(board.cells(Piece::kRobot).bits()),
                            .up_ms = static_cast<std::uint16_t>(mole_ms),
                            .serpentine = serpentine(),
                            .brightness = static_cast<std::uint8_t>(brightness_percent * 255 / 100),
                            .rest_us = pulse_us(hammer_rest_degrees),
                            .strike_us = pulse_us(hammer_strike_degrees)};
  for (const Cell pad : game::kCells) command.touch_counts[pad.index()] = static_cast<std::uint8_t>(threshold(pad));
  return command;
}

}  // namespace ttt::boards
