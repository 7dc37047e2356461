#pragma once

#include <optional>
#include <string>

#include "app/robot_options.hpp"
#include "base/error.hpp"
#include "game/catalogue.hpp"

namespace ttt::app {

constexpr int kExitInterrupted = 130;  ///< A shell gives this status to a program that Ctrl-C has ended.

/// The flags of the commands that ask strategies for thousands of moves.
struct ScriptOptions {
  RobotOptions robot;
  std::optional<std::string> report;

  void add_to(Command& command);
  /// Returns options under which only the first lines that a script prints are shown, so that they do not bury the
  /// result.
  [[nodiscard]] game::StrategyOptions for_strategies() const;
  /// Returns options for a whole class, which Ctrl-C stops.
  [[nodiscard]] game::StrategyOptions for_many() const;
  /// Throws if the report would replace an entry. Warns of the files that `named` passes over, and returns those notes.
  [[nodiscard]] std::vector<std::string> prepare_report(const std::vector<std::string>& named,
                                                        std::vector<std::string> entries) const;
};

/// Prints a strategy's fault as the command's JSON object and returns the exit status. Other errors are thrown again.
[[nodiscard]] int report_fault(const Error& error, const std::string& strategy, bool json);

}  // namespace ttt::app
