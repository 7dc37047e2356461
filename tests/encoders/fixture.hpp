#pragma once

#include "tests/support/paths.hpp"
#include "tests/turn/turn_fixture.hpp"

namespace ttt::test {

[[nodiscard]] inline controller::Config encoders_config(const std::string& sensor = "light") {
  controller::Config config = controller::load_config(source_path("config/encoders.toml"));
  config.sensor = sensor;
  return config;
}

[[nodiscard]] inline motion::encoders::Machine& encoders_of(controller::Config& config) {
  return config.mechanisms.get<motion::encoders::Machine>();
}

/// Plays a game in which the visitor begins and takes the first free cell. Returns what went wrong, if anything.
[[nodiscard]] inline std::string play_whole_game(TurnFixture& robot, const controller::Config& config) {
  sim::Pieces& pieces = robot.plant().pieces();
  pieces.lay_out({});
  for (bool over = false; !over;) {
    pieces.put(pieces.board().cells(game::Piece::kEmpty).nth(0), game::Piece::kVisitor);
    pieces.supply();
    const game::Board before = pieces.board();
    const controller::TurnResult result = controller::play_turn(robot.rig.hardware(), {config, *robot.strategy});
    if (!result.code.empty()) return result.message;
    if (pieces.board() != (result.move ? before.with(*result.move, game::Piece::kRobot) : before)) return "wrong board";
    if (result.move && pieces.error_mm(*result.move) > 8) return "a piece more than 8 mm off";
    over = result.outcome.has_value();
  }
  return "";
}

}  // namespace ttt::test
