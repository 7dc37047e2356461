#pragma once

#include <optional>
#include <string>

#include "app/cli.hpp"
#include "controller/config/config.hpp"
#include "controller/decision.hpp"

namespace ttt::app {

/// The flags that several commands share. Each overrides its key in the config.
struct RobotOptions {
  std::optional<std::string> config;
  std::optional<std::string> strategy;
  std::optional<std::string> device;
  std::optional<std::string> port;
  std::optional<std::string> emulate;
  std::optional<std::string> plant;
  std::optional<std::string> sensor;
  std::optional<std::string> procedure;
  std::optional<std::string> record;
  double time_limit_s = 0;  ///< This is 0 if the flag was not given.
  bool no_record = false;

  void add_config(Command& command);
  /// Adds --strategy and --time-limit.
  void add_strategy(Command& command);
  void add_time_limit(Command& command);
  /// Adds --device, --port and --emulate.
  void add_device(Command& command);
  void add_plant(Command& command);
  /// Adds --sensor and --procedure.
  void add_method(Command& command);
  /// Adds --record and --no-record.
  void add_recording(Command& command);
  /// Adds all the shared flags but --plant, which stands for no key of the config.
  void add_all(Command& command);

  /// Returns the config file, or the defaults, with the flags applied.
  [[nodiscard]] controller::Config load_any_table() const;
  /// Returns the config as load_any_table() does, but throws `wrong_table` unless it is for the plotter.
  [[nodiscard]] controller::Config load() const;
  /// Returns the config as load() does, for a command that simulates the plotter whichever device the config names.
  [[nodiscard]] controller::Config load_to_simulate() const;
};

}  // namespace ttt::app
