// These tests play whole games on the real ovid.hex, and judge them at the pins.

#include "boards/ovid/game_loop.hpp"
#include "boards/ovid/kind.hpp"
#include "boards/ovid/model.hpp"
#include "tests/boards/firmware_game.hpp"

namespace ttt::test {
namespace {

using namespace std::chrono_literals;
using boards::Move;
using boards::OvidLoop;
using boards::Prompt;
using game::Board;
using game::Cell;
using game::CellSet;
using game::Piece;

using OvidGame = FirmwareGame<boards::OvidModel>;

TEST(OvidFirmware, PlaysEachVariantAndEachKindOfSensor) {
  Seed seed = 0;
  for (const std::string keys :
       {"moves = 'orthogonal'\nfirst = 'robot'", "moves = 'lines'\nfirst = 'robot'\nsensors = 'optical'",
        "moves = 'king'\nsensors = 'reflective'", "moves = 'free'", "game = 'tic-tac-toe'\nsensors = 'optical'"}) {
    SCOPED_TRACE(keys);
    OvidGame run("table = 'ovid'\n[ovid]\n" + keys, ++seed);
    run.play_game();
    EXPECT_FALSE(game::has_line(run.model.board(), Piece::kVisitor));
  }
}

/// Leaves XX./OO./X.O with X to move.
void place_six(OvidGame& run) {
  run.await_prompt();
  for (const int cell : {1, 4, 2, 5, 7, 9}) run.tap(cell);
}

TEST(OvidFirmware, FollowsALiftedTokenAndObjectsToWhatIsNoMove) {
  OvidGame run("table = 'ovid'\n[ovid]\nopponent = 'person'\nmoves = 'orthogonal'");
  place_six(run);
  EXPECT_EQ(run.tap(2), OvidLoop::kLifted);
  EXPECT_EQ(run.tap(2), Prompt::kYourMove);

  const std::vector<std::tuple<const char*, boards::PromptCode, CellSet>> slips{
      {".X.OOXX.O", OvidLoop::kOutOfReach, cells({1, 6})},
      {"XX.O.OX.O", OvidLoop::kPutBack, cells({5, 6})},
      {"XXXOO.X.O", OvidLoop::kPutBack, cells({3})},
      {"X.XOO..XO", OvidLoop::kPutBack, cells({2, 3, 7, 8})}};
  for (const auto& [board, code, named] : slips) {
    run.model.lay_out(Board::parse(board));
    EXPECT_EQ(run.finish_hand_moves(), code) << board;
    EXPECT_EQ(run.table.prompt().cells, named) << board;
    EXPECT_EQ(run.await_prompt(), Prompt::kYourMove);
  }
  EXPECT_EQ(run.moves.size(), 6U);
  run.tap(2);
  run.tap(3);
  EXPECT_EQ(run.moves.back().move, (Move{Piece::kVisitor, Cell{2}, {3}}));
  run.play_game();

  run.model.lay_out({});
  EXPECT_EQ(run.await_prompt(), Prompt::kYourMove);
  EXPECT_EQ(run.table.match().plies(), 0);
}

TEST(OvidFirmware, TakesAMagnetAboveItsHoleForNoMove) {
  OvidGame run("table = 'ovid'\n[ovid]\nopponent = 'person'\nsensors = 'optical'");
  run.await_prompt();
  run.model.tap({5}, Piece::kRobot);
  bool magnet_believed = false;
  while (run.model.board() == Board()) {
    ASSERT_TRUE(run.moves.empty());
    const auto status = boards::exchange<boards::core::OvidStatus>(run.connection.link(), boards::core::OvidCommand());
    magnet_believed =
        magnet_believed ||
        (status.second != 0 && status.steady_ms > run.config.tables.get<boards::OvidKind>().settings.settle_ms);
    run.table.step(*run.strategy);
  }
  EXPECT_TRUE(magnet_believed);
  run.await_prompt();
  ASSERT_EQ(run.moves.size(), 1U);
  EXPECT_EQ(run.moves[0].move, (Move{Piece::kRobot, std::nullopt, {5}}));
}

TEST(OvidFirmware, TakesOnlyTheMoveThatItAskedForAsTheComputers) {
  OvidGame run("table = 'ovid'\n[ovid]\nfirst = 'robot'");
  run.model.pause(500);
  ASSERT_EQ(run.finish_hand_moves(), OvidLoop::kMoveForComputer);
  run.model.tap({run.table.prompt().move->to.number % 9 + 1}, Piece::kRobot);
  EXPECT_EQ(run.finish_hand_moves(), OvidLoop::kPutBack);
  EXPECT_TRUE(run.moves.empty());
}

/// Returns how many of `boards` are misread.
int count_ghosts(const std::vector<Board>& boards, bool diodes) {
  unsigned closed = 0;
  rig::TableConnection connection({nullptr, wire_reed_matrix(closed, diodes)}, boards::core::kOvidFirmware, 1);
  connection.link().connect();
  int misread = 0;
  for (const Board& board : boards) {
    closed = board.cells(Piece::kVisitor).bits() | board.cells(Piece::kRobot).bits() << 9U;
    connection.sleep(16ms);
    const auto status = boards::exchange<boards::core::OvidStatus>(connection.link(), boards::core::OvidCommand());
    const boards::Sensed sensed = read_holes(status, boards::Sensors::kReed);
    if (sensed.board != board || !sensed.unclear.empty()) ++misread;
  }
  return misread;
}

TEST(OvidFirmware, ReadsEveryArrangementOfUpToSixTokensWithNoGhost) {
  std::vector<Board> boards{Board()};
  for (const Cell cell : game::kCells) {
    for (const Board& board : std::vector(boards)) {
      if (board.cells(Piece::kEmpty).size() > 3)
        boards.insert(boards.end(), {board.with(cell, Piece::kVisitor), board.with(cell, Piece::kRobot)});
    }
  }
  ASSERT_EQ(boards.size(), 12'259U);
  EXPECT_EQ(count_ghosts(boards, true), 0);
  EXPECT_EQ(count_ghosts({Board::parse("XX.X.....")}, false), 1) << "without diodes, the same matrix must show a ghost";
}

}  // namespace
}  // namespace ttt::test
