#include "app/commands.hpp"
#include "app/tables/options.hpp"
#include "app/tables/tables.hpp"

namespace ttt::app {
namespace {

struct MoleArguments {
  tables::TableOptions table;
  std::optional<std::string> level;
  bool calibrate = false;
};

int run_mole(const MoleArguments& options) {
  controller::Config config = options.table.load("mole");
  config.mole.level = options.level.value_or(options.table.robot.strategy ? "hard" : config.mole.level);
  if (options.calibrate)
    return tables::calibrate_pads(config, options.table.seed.value_or(fresh_seed()), options.table.json);
  return options.table.play(config);
}

}  // namespace

void add_mole(Command& program) {
  const auto options = std::make_shared<MoleArguments>();
  Command command = program.add("mole", "Tic-Tac-Mole: hit the mole in time to win its cell",
                                {"ttt mole", "ttt mole --level hard", "ttt mole --port /dev/ttyACM0 --calibrate"});
  options->table.add(command);
  command.text("--level", "NAME", options->level, "easy, or hard: the strategy picks the mole's cell")
      .one_of({"easy", "hard"});
  command.flag("--calibrate", options->calibrate, "Measure each pad, and print the keys for the config");
  command.action([options] { return run_mole(*options); });
}

}  // namespace ttt::app
