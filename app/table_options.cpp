#include "app/table_options.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "app/console.hpp"
#include "app/key_reader.hpp"
#include "app/signals.hpp"
#include "boards/error_codes.hpp"
#include "boards/grid/grid_kind.hpp"
#include "exhibition/table/terminal_games.hpp"

namespace ttt::app {

namespace {

class StandardTerminal : public exhibition::Terminal {
 public:
  explicit StandardTerminal(bool json) : json_(json) {}

  [[nodiscard]] bool json() const override { return json_; }
  [[nodiscard]] bool interactive() const override { return ::isatty(STDIN_FILENO) != 0; }
  void say(std::string_view line) override { app::say(line); }
  [[nodiscard]] std::string draw_board(std::string_view cells, bool numbered) const override {
    return app::draw_board(cells, numbered);
  }
  [[nodiscard]] std::optional<std::string> read_line() override { return app::read_line(json_ ? "" : "> "); }
  [[nodiscard]] std::optional<char> read_key() override { return (keys_ ? *keys_ : keys_.emplace()).next(); }

 private:
  bool json_;
  std::optional<KeyReader> keys_;
};

}  // namespace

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
  if (config.table_kind() != nullptr && config.table != table) {
    throw bad_input(codes::kWrongTable, fmt::format("The config is for the table {}, not {}.", config.table, table),
                    "Play it with `ttt play --config FILE`.");
  }
  config.table = table;
  return config;
}

int TableOptions::play(controller::Config config) const {
  auto* const kind = dynamic_cast<boards::GridKind*>(config.tables.find(config.table));
  if (boards::Players* const players = kind != nullptr ? kind->players() : nullptr) {
    players->opponent = opponent.value_or(players->opponent);
    players->first = first.value_or(players->first);
  }
  const StopFlag& stop = stop_on_signals();
  StandardTerminal terminal(json);
  exhibition::play_table_games(config, *make_strategy(config), seed.value_or(fresh_seed()), terminal, stop);
  return kExitDone;
}

}  // namespace ttt::app
