#pragma once

#include <string>
#include <string_view>

#include "game/strategy.hpp"

namespace ttt::game {

struct Offer {
  CellSet cells;
  /// Lives as long as the strategy.
  std::string_view rule;
};

/// A strategy that can tell every cell that it might choose, so that its audit is exact in spite of chance.
class OpenStrategy : public Strategy {
 public:
  /// At least one empty cell, wherever O may move.
  [[nodiscard]] virtual Offer offer(const Board& board) const = 0;

  /// Each offered cell is as likely as another.
  [[nodiscard]] Choice choose(const Board& board, Random& random) override {
    const Offer offered = offer(board);
    return {offered.cells.nth(random.below(offered.cells.size())), std::string(offered.rule)};
  }
};

}  // namespace ttt::game
