#pragma once

#include <span>
#include <string_view>

#include "game/board.hpp"

namespace ttt::game {

/// A named rule for choosing a move.
struct Tactic {
  std::string_view name;
  /// The robot's reason, in a sentence that a child can read.
  std::string_view reason;
  /// The cells that the rule offers O, all equally good by its lights. None if it does not apply.
  CellSet (*cells)(const Board& board);
};

/// Every named rule, in the order in which `flat` tries them.
[[nodiscard]] std::span<const Tactic> tactics();

/// The rule of that name, or null.
[[nodiscard]] const Tactic* find_tactic(std::string_view name);

}  // namespace ttt::game
