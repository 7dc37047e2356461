#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "game/strategy.hpp"

namespace ttt::game {

struct StrategyOptions {
  /// How long a script may think about one move.
  std::chrono::milliseconds time_limit{2000};
};

/// The strategy that a user names with --strategy. Throws a bad-input error for one that does not exist.
[[nodiscard]] std::unique_ptr<Strategy> make_strategy(const std::string& named, const StrategyOptions& options = {});

}  // namespace ttt::game
