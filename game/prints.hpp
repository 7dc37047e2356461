#pragma once

#include <string>

#include "game/catalogue.hpp"

/// These functions keep what scripts print from burying the result of thousands of moves. Each returns options that
/// pass some lines on to the given `on_print`, or else to standard error.
namespace ttt::game {

/// Passes on the first 40 lines.
[[nodiscard]] StrategyOptions first_prints(StrategyOptions options);

/// This is for one strategy among many. It passes on the first 10 lines, each after the strategy's name.
[[nodiscard]] StrategyOptions signed_prints(StrategyOptions options, const std::string& name);

}  // namespace ttt::game
