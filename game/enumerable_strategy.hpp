#pragma once

#include <string>
#include <string_view>

#include "game/strategy.hpp"

namespace ttt::game {

struct Offer {
  CellSet cells;
  /// The name of the rule that offers the cells. The text lives as long as the strategy.
  std::string_view rule;
};

/// A strategy that can tell every cell that it might choose, so that its audit is exact in spite of chance.
class EnumerableStrategy : public Strategy {
 public:
  /// Returns the cells that the strategy might choose. Wherever O may move, there is at least one, and all are empty.
  [[nodiscard]] virtual Offer offer(const Board& board) const = 0;

  /// Each offered cell is as likely as another.
  [[nodiscard]] Choice choose(const Board& board, Random& random) override {
    const Offer offered = offer(board);
    return {offered.cells.nth(random.below(offered.cells.size())), std::string(offered.rule)};
  }
};

}  // namespace ttt::game
