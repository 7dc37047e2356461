#pragma once

#include <optional>
#include <string>

#include "app/cli.hpp"
#include "base/error.hpp"
#include "game/catalogue.hpp"

namespace ttt::app {

/// The flags of the commands that ask strategies for thousands of moves.
struct ScriptOptions {
  std::optional<std::string> config;
  double time_limit_s = 0;  ///< 0 where the flag was not given.

  void add_to(Command& command);
  /// The strategy that the config names.
  [[nodiscard]] std::string configured_strategy() const;
  /// Only the first lines that scripts print are shown, or they would bury the result.
  [[nodiscard]] game::StrategyOptions for_strategies() const;
};

/// Prints a strategy's fault as the command's JSON object and returns the exit status. Other errors are thrown again.
[[nodiscard]] int report_fault(const Error& error, const std::string& strategy, bool json);

}  // namespace ttt::app
