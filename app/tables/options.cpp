#include "app/tables/options.hpp"

#include <fmt/core.h>

#include "app/tables/tables.hpp"
#include "base/error.hpp"

namespace ttt::app::tables {

void TableOptions::add(Command& command) {
  robot.add_config(command);
  robot.add_strategy(command);
  command.text("--device", "NAME", robot.device, "sim or uno").one_of({"sim", "uno"});
  command.text("--port", "PATH", robot.port, "Where the table's Arduino is plugged in");
  robot.add_recording(command);
  command.seed(seed);
  command.json(json);
}

void TableOptions::add_players(Command& command) {
  command.text("--opponent", "WHO", opponent, "Who plays O: computer or person").one_of({"computer", "person"});
  command.text("--first", "SIDE", first, "Who starts against the computer: visitor or robot")
      .one_of({"visitor", "robot"});
}

controller::Config TableOptions::load(const std::string& table) const {
  RobotOptions flags = robot;
  if (flags.port && !flags.device) flags.device = "uno";
  controller::Config config = flags.load_any_table();
  if (is_table(config.table) && config.table != table) {
    throw bad_input("wrong_table", fmt::format("The config is for the table {}, not {}.", config.table, table),
                    "Play it with `ttt play --config FILE`.");
  }
  config.table = table;
  if (opponent) config.tiles.players.opponent = config.ovid.players.opponent = *opponent;
  return config;
}

int TableOptions::play(const controller::Config& config) const {
  return tables::play(config, first, seed.value_or(fresh_seed()), json);
}

}  // namespace ttt::app::tables
