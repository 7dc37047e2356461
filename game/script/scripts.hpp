#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "game/catalogue.hpp"

namespace ttt::game {

/// A strategy that runs in a process of its own, and so may remember things. The process starts at the first move, and
/// again after it has been lost.
class ProcessStrategy : public Strategy {
 public:
  using Taker = std::function<void(const Board& board, Choice choice)>;

  /// Does what choose() does for each board in turn, with the same random numbers, but sooner. Throws the first fault.
  virtual void choose_each(std::span<const Board> boards, Random& random, const Taker& take) = 0;
  /// Whether the last fault came before the script was given any board.
  [[nodiscard]] virtual bool failed_to_load() const = 0;
  /// Whether the script is loaded, and is known to have nowhere to remember a move.
  [[nodiscard]] virtual bool forgetful() const = 0;
  virtual void end_process() = 0;
};

[[nodiscard]] std::unique_ptr<Strategy> make_python_strategy(const std::string& name, const std::string& source,
                                                             const StrategyOptions& options);
[[nodiscard]] std::unique_ptr<Strategy> make_lua_strategy(const std::string& name, const std::string& source,
                                                          const StrategyOptions& options);
[[nodiscard]] std::unique_ptr<Strategy> make_command_strategy(const std::string& command,
                                                              const StrategyOptions& options);

/// The text of runner.py, for a browser to run.
[[nodiscard]] std::string_view python_runner();

}  // namespace ttt::game
