#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "base/stop.hpp"
#include "game/strategy.hpp"

namespace ttt::game {

struct AuditOptions {
  Seed seed = 1;
  /// An audit that takes longer than this throws the fault `audit_timeout`. The move in hand is finished first.
  std::optional<std::chrono::milliseconds> time_limit;
  /// Once this is raised, the audit throws the fault `stopped`.
  const StopFlag* stop = nullptr;
};

struct AuditedMove {
  /// The board as it stood before the move.
  Board board;
  Piece side = Piece::kRobot;
  Cell cell{};
  /// The strategy's reason for the move. It is empty for a move of X.
  std::string rule;
  /// If the move makes the best reachable result worse, these are the cells that would not have. Otherwise the set is
  /// empty.
  CellSet better;
};

struct Audit {
  int positions = 0;
  /// There is one mistake for each position where the strategy may turn a win into less, or a draw into a loss.
  /// Positions with the fewest pieces come first.
  std::vector<AuditedMove> mistakes;
  bool can_lose_first = false;
  bool can_lose_second = false;
  /// A shortest game that the strategy may lose, from the empty board. It is empty if the strategy cannot lose.
  std::vector<AuditedMove> losing_game;
  /// Whether the strategy has more than one answer to some board.
  bool uses_chance = false;
  /// Whether its answers were found by asking again and again, so that a rare one may have been missed.
  bool sampled = false;

  [[nodiscard]] bool can_lose() const { return can_lose_first || can_lose_second; }
};

/// Tries the strategy in each of robot_positions(). Throws its first fault.
[[nodiscard]] Audit audit(Strategy& strategy, const AuditOptions& options = {});

}  // namespace ttt::game
