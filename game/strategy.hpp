#pragma once

#include <string>

#include "base/random.hpp"
#include "game/board.hpp"
#include "game/rules.hpp"

namespace ttt::game {

struct Choice {
  Cell cell;
  /// The name of the rule that fired, or the strategy's own reason. It may be empty.
  std::string rule;
};

/// A way of choosing moves. It always plays O; to seat it as X, show it Board::swapped().
class Strategy {
 public:
  virtual ~Strategy() = default;

  [[nodiscard]] virtual std::string name() const = 0;

  /// Chooses a move. It is only called where O may move. All chance comes from `random`, so that a seed repeats a game.
  /// A strategy that fails throws a fault.
  [[nodiscard]] virtual Choice choose(const Board& board, Random& random) = 0;

  /// This is called when a Run at the robot has ended well. The robot found `board`, and placed a piece on `move`
  /// unless the game was over. Only a strategy that learns from real games needs this.
  virtual void witness(const Board& /*board*/, std::optional<Cell> /*move*/) {}
};

/// Asks `strategy`, and throws the fault `strategy_illegal_move` unless the answer is an empty cell.
[[nodiscard]] Choice ask(Strategy& strategy, const Board& board, Random& random);

}  // namespace ttt::game
