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
  double time_limit_s = 0;  ///< This is 0 if the flag was not given.

  void add_to(Command& command);
  /// Returns the strategy that the config names.
  [[nodiscard]] std::string configured_strategy() const;
  /// Returns options under which only the first lines that a script prints are shown, so that they do not bury the
  /// result.
  [[nodiscard]] game::StrategyOptions for_strategies() const;
};

/// Prints a strategy's fault as the command's JSON object and returns the exit status. Other errors are thrown again.
[[nodiscard]] int report_fault(const Error& error, const std::string& strategy, bool json);

}  // namespace ttt::app
