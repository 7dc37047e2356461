#pragma once

#include <optional>
#include <string>

#include "base/stop.hpp"
#include "controller/config/config.hpp"
#include "game/strategy.hpp"

namespace ttt::exhibition {

/// Games in the terminal are shown and typed through this interface.
class Terminal {
 public:
  virtual ~Terminal() = default;

  /// Returns whether the output is JSON, one object a line.
  [[nodiscard]] virtual bool json() const = 0;
  /// Returns whether a person is typing, rather than a pipe or a file being read.
  [[nodiscard]] virtual bool interactive() const = 0;
  virtual void say(std::string_view line) = 0;
  /// Returns nine characters as a grid. With `numbered`, an empty cell shows its number.
  [[nodiscard]] virtual std::string draw_board(std::string_view cells, bool numbered) const = 0;
  /// Waits for a line. Returns nothing at the end of input.
  [[nodiscard]] virtual std::optional<std::string> read_line() = 0;
  /// Returns a key if one is pressed within a few milliseconds. The end of input reads as `q`.
  [[nodiscard]] virtual std::optional<char> read_key() = 0;
};

/// Plays whole games on the table that the config names, until the player leaves or `stop` is raised.
void play_table_games(const controller::Config& config, game::Strategy& strategy, Seed seed, Terminal& terminal,
                      const StopFlag& stop);

}  // namespace ttt::exhibition
