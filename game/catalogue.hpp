#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/stop.hpp"
#include "game/strategy.hpp"

namespace ttt::game {

struct StrategyOptions {
  /// How long a script may compute or sleep for one move. Waiting for a busy processor does not count.
  std::chrono::milliseconds time_limit{2000};
  /// This gets each line that a script prints, on the thread that asked for the move. Without it they go to standard
  /// error.
  std::function<void(std::string_view line)> on_print;
  /// Once this is raised, a script is ended and its move is the fault `stopped`. It must outlive the strategy.
  const StopFlag* stop = nullptr;
  /// This is told of each slip in a rule list that is forgiven. Without it they go once to standard error.
  std::function<void(std::string_view warning)> on_warning = nullptr;
};

/// Makes the strategy that a user names with --strategy: a built-in name, `menace:FILE`, a .toml, .lua, .py or .json
/// file, or `exec:COMMAND`. Throws a bad-input error for an unknown name, an unreadable file or a wrong rule list. A
/// script does not run until it is asked for a move, so all its errors are faults. One thread at a time may use a
/// strategy.
[[nodiscard]] std::unique_ptr<Strategy> make_strategy(const std::string& named, const StrategyOptions& options = {});

/// Rule lists and Lua are safe to take from strangers. Python runs with the user's rights.
enum class Language { kRules, kLua, kPython };

/// Tells a strategy's language from the ending of its file's name. Returns nothing for any other ending.
[[nodiscard]] std::optional<Language> language_of(std::string_view file);

/// The longest strategy file or text, in bytes.
constexpr std::size_t kLongestStrategy = std::size_t{256} * 1024;

/// Makes the strategy that make_strategy() would make from a file called `name` that holds `text`.
[[nodiscard]] std::unique_ptr<Strategy> make_strategy_from_text(Language language, const std::string& name,
                                                                std::string_view text,
                                                                const StrategyOptions& options = {});

/// Returns a commented strategy for a beginner to start from. It works, and it can be beaten.
[[nodiscard]] std::string_view starter_text(Language language);

struct BuiltIn {
  std::string_view name;
  std::string_view description;
};

[[nodiscard]] std::span<const BuiltIn> built_ins();

}  // namespace ttt::game
