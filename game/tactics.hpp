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
  /// Returns the cells that the rule offers O, among which it has no preference. The set is empty if the rule does not
  /// apply.
  CellSet (*cells)(const Board& board);
};

/// Every named rule, in the order in which `flat` tries them.
[[nodiscard]] std::span<const Tactic> tactics();

/// The rule of that name, or null.
[[nodiscard]] const Tactic* find_tactic(std::string_view name);

}  // namespace ttt::game
