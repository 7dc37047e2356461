#include <fmt/core.h>
#include <unistd.h>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/signals.hpp"
#include "app/table_options.hpp"
#include "base/error_codes.hpp"
#include "boards/cube/game.hpp"
#include "boards/cube/kind.hpp"
#include "boards/cube/terminal.hpp"
#include "rig/table_rig.hpp"

namespace ttt::app {
namespace {

namespace cube = boards::cube;

struct CubeArguments {
  TableOptions table;
  std::vector<std::string> twists;
  std::optional<std::string> game;
  std::optional<std::string> modules;
  std::optional<std::string> pictures;
  /// Each of these three is negative unless it was given.
  int port = -1;
  int module_port = -1;
  int level = -1;
  cube::TerminalOptions terminal{.input = STDIN_FILENO, .say = [](std::string_view line) { say(line); }};
  std::string file;
  std::string from;
};

int twist_cube(const CubeArguments& options) {
  cube::Arrangement arrangement;
  for (const std::string& words : options.twists) arrangement = arrangement.after(cube::parse_twists(words));
  const std::string hex = cube::attach_in_hex(arrangement);
  options.table.json ? say(JsonObject().set("attach", hex)) : say(hex);
  return kExitDone;
}

int run_cube(CubeArguments options) {
  const controller::Config config = options.table.load(boards::CubeKind::kName);
  cube::CubeSettings settings = config.tables.get<boards::CubeKind>().settings;
  settings.game = options.game.value_or(settings.game);
  settings.modules = options.modules.value_or(options.game ? "own" : settings.modules);
  settings.pictures = options.pictures.value_or(settings.pictures);
  if (options.port >= 0) settings.port = options.port;
  if (options.module_port >= 0) settings.module_port = options.module_port;
  if (options.level >= 0) settings.level = options.level;
  if (options.game && settings.external()) {
    throw bad_input(codes::kBadCall, "External modules bring their own game.", "Leave out the game, or --modules.");
  }
  options.terminal.json = options.table.json;
  rig::TableRig host(config, options.table.seed.value_or(fresh_seed()));
  return cube::run_in_terminal(settings, host, options.terminal, stop_on_signals());
}

int write_cube_game(const CubeArguments& options) {
  cube::write_new_script(options.file, options.from);
  options.table.json ? say(JsonObject().set("file", options.file))
                     : say(fmt::format("Wrote {0}. Play it with: ttt cube run {0}", options.file));
  return kExitDone;
}

}  // namespace

void add_cube(Command& program) {
  const auto options = std::make_shared<CubeArguments>();
  Command all = program.add("cube", "The twisting cube: an emulator of the WOWCube, and its games",
                            {"ttt cube run pipes", "ttt cube new mine.lua", "ttt serve --config config/cube.toml"});

  Command twist = all.add("twist", "Print the ATTACH packet after some twists", {"ttt cube twist x+ z- --json"});
  twist.texts("twists", "TWIST", options->twists, "x+, x-, y+, y-, z+ or z-");
  twist.json(options->table.json);
  twist.action([options] { return twist_cube(*options); });

  Command run = all.add("run", "Run the emulator, with a twist on each line of standard input",
                        {"ttt cube run ladybird", "echo x+ | ttt cube run mine.lua --shot net.png",
                         "ttt cube run --modules external --pictures pipes/"});
  run.text("game", "GAME", options->game, "pipes (the default), ladybird or a .lua file, which saving reloads");
  run.text("--modules", "WHOSE", options->modules, "own, or external to start none").one_of({"own", "external"});
  run.text("--pictures", "FOLDER", options->pictures, "The game's pictures: 0.png, 1.png and so on");
  run.text("--shot", "FILE", options->terminal.shot, "Save the net as a PNG picture at the end");
  run.whole("--port", options->port, 0, cube::kHighestPort, "The emulator's UDP port: 9999, or 0 for a free one");
  run.whole("--module-port", options->module_port, 0, cube::kHighestModulePort,
            "The first of the modules' eight ports: 10000, or 0 for free ones");
  run.whole("--level", options->level, 1, cube::kHighestLevel, "The level to begin at");
  run.number("--speed", options->terminal.speed, 0.1, 1000, "Run this many times as fast");
  options->table.robot.add_config(run);
  options->table.robot.add_recording(run);
  run.seed(options->table.seed);
  run.json(options->table.json);
  run.action([options] { return run_cube(*options); });

  Command write =
      all.add("new", "Write a game to start from", {"ttt cube new mine.lua", "ttt cube new my.lua --from pipes"});
  write.text("file", "FILE", options->file, "The new .lua file").required();
  write.text("--from", "GAME", options->from, "Copy pipes or ladybird instead").one_of({"pipes", "ladybird"});
  write.json(options->table.json);
  write.action([options] { return write_cube_game(*options); });
}

}  // namespace ttt::app
