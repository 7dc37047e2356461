#include "controller/turn.hpp"

#include "controller/robot.hpp"

namespace ttt::controller {
namespace {

void take_eight_steps(Robot& robot) {
  robot.calibrate();                              // 1
  game::Board board = robot.scan_board();         // 2
  if (!game::outcome(board)) {                    // 3, 5: a board that is won, or full, has no move
    const game::Cell cell = robot.choose(board);  // 4
    robot.place_piece(cell);                      // 6
    board = board.with(cell, game::Piece::kRobot);
  }
  robot.announce(game::outcome(board));  // 3, 7
  robot.return_to_neutral();             // 8
}

}  // namespace

TurnResult play_turn(const Hardware& hardware, const TurnRequest& request) {
  Robot robot(hardware, request);
  try {
    take_eight_steps(robot);
  } catch (const Error& error) {
    robot.give_up(error);
  } catch (...) {
    hardware.device.stop();
    throw;
  }
  return robot.finish();
}

}  // namespace ttt::controller
