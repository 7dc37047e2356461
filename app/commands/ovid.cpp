#include <fmt/core.h>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/table_options.hpp"
#include "base/error_codes.hpp"
#include "boards/ovid/kind.hpp"
#include "boards/ovid/solver.hpp"

namespace ttt::app {
namespace {

struct OvidArguments {
  TableOptions table;
  std::optional<std::string> moves;
  std::optional<std::string> game;

  void add_moves(Command& command) {
    command.text("--moves", "V", moves, "Where a token may go: orthogonal, lines (the default), king or free")
        .one_of(boards::ovid_variant_names());
  }

  [[nodiscard]] controller::Config load() const {
    controller::Config config = table.load("ovid");
    boards::OvidSettings& settings = config.tables.get<boards::OvidKind>().settings;
    settings.moves = moves.value_or(settings.moves);
    settings.game = game.value_or(moves ? "ovid" : settings.game);
    return config;
  }
};

int solve(const OvidArguments& options) {
  const boards::OvidSettings settings = options.load().tables.get<boards::OvidKind>().settings;
  const boards::Solver solver(settings.variant());
  const boards::PositionValue value = solver.value({}, game::Piece::kVisitor);
  game::CellSet openings;
  std::vector<int> numbers;
  for (const boards::Move& move : solver.best_moves({}, game::Piece::kVisitor)) {
    openings = openings.with(move.to);
    numbers.push_back(move.to.number);
  }

  const bool won = value.sign > 0;
  if (options.table.json) {
    say(JsonObject()
            .set("moves", settings.moves)
            .set("value", won ? "first" : "draw")
            .set("states", solver.states().size())
            .set("plies", won ? std::optional(value.plies) : std::nullopt)
            .set("openings", numbers));
  } else {
    say(fmt::format("With {} moves, {}. Best opening: {}. There are {} states.", settings.moves,
                    won ? fmt::format("the first player wins in {} plies", value.plies) : "best play is a draw",
                    game::cells_in_words(openings), solver.states().size()));
  }
  return kExitDone;
}

int play(const OvidArguments& options) {
  const controller::Config config = options.load();
  if (options.table.robot.strategy && config.tables.get<boards::OvidKind>().settings.game == "ovid") {
    throw bad_input(codes::kBadCall, "A strategy plays tic-tac-toe, and cannot move a token.",
                    "Leave --strategy out to play the solver, or add --game tic-tac-toe.");
  }
  return options.table.play(config);
}

}  // namespace

void add_ovid(Command& program) {
  const auto options = std::make_shared<OvidArguments>();
  Command ovid = program.add("ovid", "Ovid's Game: three tokens each, which then move",
                             {"ttt ovid solve --moves king", "ttt ovid play"});

  Command solving =
      ovid.add("solve", "Find who wins a variant with best play", {"ttt ovid solve --moves orthogonal --json"});
  options->add_moves(solving);
  options->table.robot.add_config(solving);
  solving.json(options->table.json);
  solving.action([options] { return solve(*options); });

  Command playing = ovid.add("play", "Play the solver, or have two people refereed",
                             {"ttt ovid play --moves king", "ttt ovid play --opponent person --port /dev/ttyACM0",
                              "ttt ovid play --game tic-tac-toe --strategy easy"});
  options->add_moves(playing);
  playing.text("--game", "NAME", options->game, "ovid or tic-tac-toe").one_of({"ovid", "tic-tac-toe"});
  options->table.add_players(playing);
  options->table.add(playing);
  playing.action([options] { return play(*options); });
}

}  // namespace ttt::app
