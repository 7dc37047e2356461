#include <fmt/core.h>

#include "app/background_console.hpp"
#include "app/cli.hpp"
#include "app/signals.hpp"
#include "app/tables/simulated.hpp"
#include "app/tables/tables.hpp"
#include "base/json_object.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "sim/brick_server.hpp"
#include "sim/uno/board.hpp"

namespace ttt::app::tables {

namespace {

void obey(boards::Model& model, std::string_view line) {
  auto* const mole = dynamic_cast<boards::MoleModel*>(&model);
  if (mole != nullptr && line == "restart") return mole->press_restart();
  const bool for_o = line.starts_with('o');
  const std::vector<game::Cell> cells = typed_cells(line.substr(for_o || line.starts_with('x') ? 1 : 0));
  if (cells.empty())
    log::warn(
        fmt::format("{} is not a cell such as 5, an O token such as o5, a move such as 1 4, or restart.", quote(line)));
  for (const game::Cell cell : cells) model.tap(cell, for_o ? game::Piece::kRobot : game::Piece::kVisitor);
}

}  // namespace

int emulate(const controller::Config& config, Seed seed, bool json) {
  const StopFlag& stop = stop_on_signals();
  BackgroundConsole console;
  hal::RealClock clock;
  const Simulated table = simulate(config, seed);
  sim::BrickServer server(sim::uno::kWire, *table.uno, seed, clock, [] {});
  game::Board shown;
  const auto tell = [&](std::string_view event, const std::string& words, JsonObject details) {
    BackgroundConsole::say(json ? details.set("event", event).set("table", shown.text()).text() : words);
  };

  tell("ready", server.path(), JsonObject().set("port", server.path()).set("device", "uno").set("seed", seed));
  while (!stop.raised()) {
    for (const std::string& line : console.take_lines()) obey(*table.model, lower(line));
    if (server.serve_a_moment()) tell("client", "A client has opened the port.", {});
    if (std::exchange(shown, table.model->board()) != table.model->board()) tell("board", shown.text(), {});
  }
  return kExitDone;
}

}  // namespace ttt::app::tables
