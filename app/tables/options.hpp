#pragma once

#include "app/robot_options.hpp"

namespace ttt::app::tables {

/// The flags that `ttt tiles`, `ttt ovid play` and `ttt mole` share.
struct TableOptions {
  RobotOptions robot;
  std::optional<std::string> opponent;
  std::optional<std::string> first;
  std::optional<Seed> seed;
  bool json = false;

  void add(Command& command);
  /// --opponent and --first.
  void add_players(Command& command);

  /// The config, with the flags applied, for that kind of table. Throws `wrong_table` if it is for another.
  [[nodiscard]] controller::Config load(const std::string& table) const;
  /// Plays in the terminal.
  [[nodiscard]] int play(const controller::Config& config) const;
};

}  // namespace ttt::app::tables
