#include "app/commands.hpp"
#include "app/table_options.hpp"

namespace ttt::app {

void add_tiles(Command& program) {
  const auto options = std::make_shared<TableOptions>();
  Command command = program.add("tiles", "Tic-tac-toe on nine buttons and nine servo tiles",
                                {"ttt tiles --strategy easy", "ttt tiles --opponent person",
                                 "ttt tiles --config config/tiles.toml --port /dev/ttyACM0"});
  options->add(command);
  options->add_players(command);
  command.action([options] { return options->play(options->load("tiles")); });
}

}  // namespace ttt::app
