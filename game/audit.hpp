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
  /// For the whole audit, which then throws the fault `audit_timeout`. The move in hand is finished first.
  std::optional<std::chrono::milliseconds> time_limit;
  /// Once this is raised, the audit throws the fault `stopped`.
  const StopFlag* stop = nullptr;
};

struct AuditedMove {
  /// Before the move.
  Board board;
  Piece side = Piece::kRobot;
  Cell cell{};
  /// The strategy's reason. Empty for X.
  std::string rule;
  /// If the move gives away value, the cells that would not have. Otherwise none.
  CellSet better;
};

struct Audit {
  int positions = 0;
  /// One for each position where the strategy may turn a win into less, or a draw into a loss. Fewest pieces first.
  std::vector<AuditedMove> mistakes;
  bool can_lose_first = false;
  bool can_lose_second = false;
  /// A shortest game that it may lose, from the empty board. Empty if there is none.
  std::vector<AuditedMove> losing_game;
  /// Whether it has more than one answer to some board.
  bool uses_chance = false;
  /// Whether those answers were found by asking again and again, so that a rare one may have been missed.
  bool sampled = false;

  [[nodiscard]] bool can_lose() const { return can_lose_first || can_lose_second; }
};

/// Tries the strategy in each of robot_positions(). Throws its first fault.
[[nodiscard]] Audit audit(Strategy& strategy, const AuditOptions& options = {});

}  // namespace ttt::game
