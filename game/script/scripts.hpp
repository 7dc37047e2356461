#pragma once

#include <memory>
#include <string>

#include "game/catalogue.hpp"

/// These strategies run in a process of their own. The process starts at the first move, and again after it has been
/// lost.
namespace ttt::game {

[[nodiscard]] std::unique_ptr<Strategy> make_python_strategy(const std::string& name, const std::string& source,
                                                             const StrategyOptions& options);
[[nodiscard]] std::unique_ptr<Strategy> make_lua_strategy(const std::string& name, const std::string& source,
                                                          const StrategyOptions& options);
[[nodiscard]] std::unique_ptr<Strategy> make_command_strategy(const std::string& command,
                                                              const StrategyOptions& options);

}  // namespace ttt::game
