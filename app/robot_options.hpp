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
  std::optional<std::string> sensor;
  std::optional<std::string> procedure;
  std::optional<std::string> record;
  bool no_record = false;

  void add_config(Command& command);
  void add_strategy(Command& command);
  /// --device, --port and --emulate.
  void add_device(Command& command);
  /// --sensor and --procedure.
  void add_method(Command& command);
  /// --record and --no-record.
  void add_recording(Command& command);
  /// All of the above.
  void add_all(Command& command);

  /// The config file, or the defaults, with the flags applied.
  [[nodiscard]] controller::Config load_any_table() const;
  /// The same for a command that needs the plotter. Throws `wrong_table`.
  [[nodiscard]] controller::Config load() const;
};

}  // namespace ttt::app
