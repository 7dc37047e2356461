#pragma once

#include "app/robot_options.hpp"

namespace ttt::app {

/// The tables' own commands share these flags.
struct TableOptions {
  RobotOptions robot;
  std::optional<std::string> opponent;
  std::optional<std::string> first;
  std::optional<Seed> seed;
  bool json = false;

  void add(Command& command);
  /// Adds --opponent and --first.
  void add_players(Command& command);

  /// Returns the config, with the flags applied, for that kind of table. Throws `wrong_table` if it is for another.
  [[nodiscard]] controller::Config load(const std::string& table) const;
  /// Plays whole games in the terminal, and returns the exit status.
  [[nodiscard]] int play(controller::Config config) const;
};

}  // namespace ttt::app
