#include <fmt/core.h>

#include "app/background_console.hpp"
#include "app/commands.hpp"
#include "app/robot_options.hpp"
#include "app/signals.hpp"
#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "base/json_object.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "evaluation/onlooker.hpp"
#include "rig/plant_spec.hpp"
#include "sim/brick_server.hpp"
#include "sim/emulations.hpp"
#include "sim/uno/board.hpp"
#include "sim/uno/grid_table.hpp"

namespace ttt::app {
namespace {

struct EmulateArguments {
  RobotOptions robot;
  std::string name;
  std::optional<std::string> board;
  std::optional<Seed> seed;
  bool json = false;
};

/// The simulated plotter behind an emulated device. A simulated helper keeps the platform supplied and obeys the lines
/// on standard input.
class EmulatedRobot {
 public:
  EmulatedRobot(const EmulateArguments& options, const sim::Emulation& emulation, Seed seed)
      : json_(options.json),
        plant_(rig::plant_spec(options.robot.load_to_simulate()), seed),
        onlooker_(plant_, seed),
        brick_(emulation.make_brick(plant_, derive_seed(seed, 10))),
        server_(emulation.wire, *brick_, derive_seed(seed, 11), clock_, [this] {
          plant_.tick();
          onlooker_.tick();
        }) {
    if (options.board) pieces().lay_out(game::Board::parse(*options.board));
    tell("ready", server_.path(),
         JsonObject().set("port", server_.path()).set("device", emulation.device.name).set("seed", seed));
  }

  void serve(const StopFlag& stop) {
    while (!stop.raised()) {
      if (supplying_ && !pieces().holding()) pieces().supply();
      for (const std::string& line : console_.take_lines()) obey(line);
      if (server_.serve_a_moment()) tell("client", "A client has opened the port.");
      while (drops_told_ < pieces().drops().size()) tell_drop(pieces().drops()[drops_told_++]);
      if (const auto news = onlooker_.take_news()) tell(news->name, news->words, news->details);
    }
  }

 private:
  sim::Pieces& pieces() { return plant_.pieces(); }

  void tell(std::string_view event, const std::string& words, JsonObject details = {}) {
    if (event == "client" || event == "move" || event == "board" || event == "run") supplying_ = true;
    const std::string table = pieces().board().text();
    if (json_) {
      BackgroundConsole::say(details.set("event", event).set("table", table).text());
    } else {
      BackgroundConsole::say(event == "ready" ? words : fmt::format("{}  {}", table, words));
    }
  }

  void tell_drop(const sim::Drop& drop) {
    supplying_ = drop.over.has_value();
    if (!drop.over) return tell("drop", "The robot let a piece go off the board.", JsonObject().set("cell", nullptr));
    const int cell = drop.over->number;
    tell("drop", fmt::format("The robot dropped a piece in cell {}.", cell), JsonObject().set("cell", cell));
  }

  void obey(const std::string& line) {
    if (lower(line) == "run") {
      brick_->press_run();
      tell("run", "Run was pressed.");
    } else if (line.size() == 1 && line[0] >= '1' && line[0] <= '9') {
      move({line[0] - '0'});
    } else if (const auto done = onlooker_.obey(lower(line))) {
      tell(done->name, done->words, done->details);
    } else {
      lay_out(line);
    }
  }

  void move(game::Cell cell) {
    if (pieces().board().at(cell) != game::Piece::kEmpty) {
      log::warn(fmt::format("Cell {} is taken. Give a free cell, or a whole board.", cell.number));
      return;
    }
    pieces().put(cell, game::Piece::kVisitor);
    tell("move", fmt::format("The visitor took cell {}.", cell.number), JsonObject().set("cell", cell.number));
  }

  void lay_out(const std::string& line) {
    try {
      pieces().lay_out(game::Board::parse(line));
    } catch (const Error&) {
      log::warn(fmt::format("{} is not a cell from 1 to 9, a board such as X...O...., run, {}.", quote(line),
                            evaluation::Onlooker::kLines));
      return;
    }
    drops_told_ = 0;
    tell("board", "The table was laid anew.");
  }

  bool json_;
  BackgroundConsole console_;
  hal::RealClock clock_;
  sim::Plant plant_;
  evaluation::Onlooker onlooker_;
  std::unique_ptr<sim::Brick> brick_;
  sim::BrickServer server_;
  std::size_t drops_told_ = 0;
  /// `ttt setup` leaves a piece beside the board and then reads the bare platform, so that stays bare until play goes
  /// on.
  bool supplying_ = true;
};

int emulate_table(const EmulateArguments& options) {
  if (options.board || options.robot.plant)
    throw bad_input(codes::kBadCall, "--board and --plant are for the plotter.", "Leave them out.");
  const controller::Config config = options.robot.load_any_table();
  const Seed seed = options.seed.value_or(fresh_seed());
  const StopFlag& stop = stop_on_signals();
  BackgroundConsole console;
  hal::RealClock clock;
  const sim::uno::GridTable table =
      sim::uno::make_grid_table(boards::as_grid_kind(config.tables.find(lower(options.name))), seed);
  sim::BrickServer server(sim::uno::kWire, *table.uno, seed, clock, [] {});
  game::Board shown;
  const auto tell = [&](std::string_view event, const std::string& words, JsonObject details) {
    BackgroundConsole::say(options.json ? details.set("event", event).set("table", shown.text()).text() : words);
  };

  tell("ready", server.path(), JsonObject().set("port", server.path()).set("device", "uno").set("seed", seed));
  while (!stop.raised()) {
    for (const std::string& line : console.take_lines()) {
      if (!table.model->obey(lower(line)))
        log::warn(fmt::format("{} is not a cell such as 5, an O token such as o5, a move such as 1 4, or restart.",
                              quote(lower(line))));
    }
    if (server.serve_a_moment()) tell("client", "A client has opened the port.", {});
    if (std::exchange(shown, table.model->board()) != table.model->board()) tell("board", shown.text(), {});
  }
  return kExitDone;
}

int run_emulate(EmulateArguments options) {
  if (boards::TableKinds().find(lower(options.name)) != nullptr) return emulate_table(options);
  options.robot.emulate = options.name;
  const StopFlag& stop = stop_on_signals();
  EmulatedRobot(options, sim::find_emulation(lower(options.name)), options.seed.value_or(fresh_seed())).serve(stop);
  return kExitDone;
}

std::string emulation_names() {
  std::vector<std::string> names;
  for (const sim::Emulation& emulation : sim::emulations()) names.emplace_back(emulation.name);
  return list_in_words(names, "or");
}

}  // namespace

void add_emulate(Command& program) {
  const auto options = std::make_shared<EmulateArguments>();
  Command command =
      program.add("emulate", "A simulated robot behind a real device's protocol, on a pseudo-terminal",
                  {"ttt emulate uno --board X........   # prints a port, such as /dev/pts/4",
                   "ttt turn --device uno --port /dev/pts/4   # in another terminal",
                   "ttt emulate rcx   # then type a cell, a board or run, to act as the visitor",
                   "ttt emulate ev3 --plant mine.toml   # type ruler, middle or shade, to answer `ttt setup`"});
  command
      .text("device", "NAME", options->name,
            emulation_names() + "; or the table " + list_in_words(boards::TableKinds().names_on_uno(), "or"))
      .required();
  command.text("--board", "B", options->board, "Lay out the table");
  command.text("--config", "FILE", options->robot.config, "Build the simulated robot as this config describes");
  options->robot.add_plant(command);
  command.seed(options->seed);
  command.json(options->json);
  command.action([options] { return run_emulate(*options); });
}

}  // namespace ttt::app
