#pragma once

#include "boards/grid/rules.hpp"

namespace ttt::boards {

/// Tic-Tac-Mole has no turns: each cell goes to whoever wins it. The player is X, and the mole is O.
class MoleRules final : public Rules {
 public:
  [[nodiscard]] std::string_view name() const override { return "mole"; }
  [[nodiscard]] bool sides_alternate() const override { return false; }
  [[nodiscard]] std::string title() const override { return "Tic-Tac-Mole"; }
  [[nodiscard]] std::string_view typing_hint() const override { return "the mole's cell in time"; }
  [[nodiscard]] std::string describe_move(const PlayedMove& played) const override;
  [[nodiscard]] std::string describe_outcome(game::Outcome outcome) const override;
};

inline const MoleRules kMoleRules;

/// A strategy knows only boards that come from taking turns, and a board of Tic-Tac-Mole need not be one. This returns
/// the nearest board on which O may move and every taken cell is still taken, with the same threats if possible.
[[nodiscard]] Board nearest_position(const Board& board);

}  // namespace ttt::boards
