#pragma once

#include <array>

#include "base/setting.hpp"
#include "boards/grid/rules.hpp"
#include "boards/mole/logic.hpp"

namespace ttt::boards {

/// This is the [mole] section of the config. bind() describes each key.
struct MoleSettings {
  std::string level = "easy";
  int mole_ms = 800;
  std::string strip = "serpentine";
  int brightness_percent = 40;
  /// The pads' thresholds are held by row and column.
  std::array<std::array<int, 3>, 3> touch_counts{{{30, 30, 30}, {30, 30, 30}, {30, 30, 30}}};
  int hammer_rest_degrees = 120;
  int hammer_strike_degrees = 45;

  [[nodiscard]] std::vector<Setting> bind();
  [[nodiscard]] bool strategy_picks_cell() const { return level == "hard"; }
  [[nodiscard]] bool serpentine() const { return strip == "serpentine"; }
  [[nodiscard]] int threshold(Cell pad) const { return touch_counts[pad.index() / 3][pad.index() % 3]; }
  /// Returns the command that shows `board`, with no mole.
  [[nodiscard]] core::MoleCommand command(const Board& board) const;
};

}  // namespace ttt::boards
