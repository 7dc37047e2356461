#include <fmt/core.h>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/signals.hpp"
#include "app/table_options.hpp"
#include "app/terminal_prompts.hpp"
#include "boards/mole/calibration.hpp"
#include "boards/mole/kind.hpp"
#include "rig/table_rig.hpp"

namespace ttt::app {
namespace {

struct MoleArguments {
  TableOptions table;
  std::optional<std::string> level;
  bool calibrate = false;
};

void print_thresholds(const std::vector<int>& counts, bool json) {
  if (json) return say(JsonObject().set("touch_counts", counts));
  say("# Put these in the [mole] section of the config.");
  std::size_t first = 0;
  for (const char* const row : {"top", "middle", "bottom"}) {
    say(fmt::format("{}_touch_counts = [{}, {}, {}]", row, counts[first], counts[first + 1], counts[first + 2]));
    first += 3;
  }
}

int run_mole(const MoleArguments& options) {
  controller::Config config = options.table.load("mole");
  boards::MoleSettings& settings = config.tables.get<boards::MoleKind>().settings;
  settings.level = options.level.value_or(options.table.robot.strategy ? "hard" : settings.level);
  if (!options.calibrate) return options.table.play(config);

  const StopFlag& stop = stop_on_signals();
  TerminalPrompts prompts(options.table.json, stop);
  rig::TableRig rig(config, options.table.seed.value_or(fresh_seed()));
  print_thresholds(boards::calibrate_pads(settings, rig, prompts, stop), options.table.json);
  return kExitDone;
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
