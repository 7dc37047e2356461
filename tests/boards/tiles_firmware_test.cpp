// These tests play whole games on the real tiles.hex, and judge them at the pins.

#include <algorithm>
#include <map>

#include "boards/tiles/game_loop.hpp"
#include "boards/tiles/kind.hpp"
#include "boards/tiles/model.hpp"
#include "tests/boards/firmware_game.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {
namespace {

using namespace std::chrono_literals;
using boards::Prompt;
using game::Board;
using game::Cell;
using game::CellSet;
using game::Outcome;
using game::Piece;

using TilesGame = FirmwareGame<boards::TilesModel>;

TEST(TilesFirmware, PlaysWholeGamesWithEachBoxAtItsOwnAngles) {
  TilesGame run(
      "table = 'tiles'\n[tiles]\nmove_ms = 100\nbox_5_degrees = [0, 180, 70]\nbox_9_degrees = [100, 160, 10]");
  for (int games = 0; games < 3; ++games) {
    run.play_game();
    EXPECT_NE(game::outcome(run.model.board()), Outcome::kVisitor);
    run.tap(1);
    EXPECT_EQ(run.model.board().text(), ".........");
  }
  EXPECT_EQ(run.outcomes.size(), 3U);

  double worst_us = 0;
  for (const Pulse& pulse : run.pulses) {
    double nearest_us = 1e9;
    for (const int degrees : run.config.tables.get<boards::TilesKind>().settings.degrees.at(pulse.pin - 2)) {
      nearest_us = std::min(nearest_us, std::abs(pulse.width_us - (544 + degrees * (2400 - 544) / 180.0)));
    }
    worst_us = std::max(worst_us, nearest_us);
  }
  EXPECT_LT(worst_us, 10) << "of " << run.pulses.size();
}

TEST(TilesFirmware, MovesOneServoAtATimeFromPowerOnToTheClearedBoard) {
  for (const std::string hold : {"true", "false"}) {
    TilesGame run("table = 'tiles'\n[tiles]\nopponent = 'person'\nmove_ms = 200\nhold = " + hold);
    run.play_game();
    run.tap(1);
    std::map<int, double> width_us;
    double last_start_us = -1e9;
    int last_pin = 0;
    std::size_t starts = 0;
    for (const Pulse& pulse : run.pulses) {
      if (std::abs(std::exchange(width_us[pulse.pin], pulse.width_us) - pulse.width_us) < 50) {
        EXPECT_TRUE(hold == "true" || pulse.pin == last_pin);
        continue;
      }
      // A move begins with the next pulse, which may be a frame away.
      EXPECT_GT(pulse.start_us - std::exchange(last_start_us, pulse.start_us), 175'000);
      last_pin = pulse.pin;
      ++starts;
    }
    EXPECT_EQ(starts, 9 + 2 * run.moves.size());
  }
}

TEST(TilesFirmware, MakesNoFalseMoveOfBounceTwoButtonsOrATakenCell) {
  TilesGame run("table = 'tiles'\n[tiles]\nopponent = 'person'\nmove_ms = 100");
  run.await_prompt();
  for (const CellSet buttons : {cells({1, 2}), cells({3, 7}), cells({1, 2, 4})}) {
    run.model.press(buttons);
    EXPECT_EQ(run.await_prompt(), boards::TilesLoop::kTwoButtons);
  }
  run.model.press(cells({6}), 3);
  run.await_prompt();
  EXPECT_EQ(run.model.board().text(), ".........");

  run.model.press(cells({5}), 2000);
  EXPECT_EQ(run.await_prompt(), Prompt::kYourMove);
  EXPECT_EQ(run.tap(5), Prompt::kTaken);
  run.tap(9);
  EXPECT_EQ(run.model.board().text(), "....X...O");
}

TEST(TilesFirmware, ALearnerSeesItsOwnMovesAndTheEndThatXMakes) {
  struct Learner : game::Strategy {
    [[nodiscard]] std::string name() const override { return "learner"; }
    game::Choice choose(const Board& board, Random& /*random*/) override { return {board.cells(Piece::kEmpty).nth(0)}; }
    void witness(const Board& board, std::optional<Cell> move) override {
      seen.push_back(board.text() + (move ? std::to_string(move->number) : ""));
    }
    std::vector<std::string> seen;
  };
  TilesGame run("table = 'tiles'\n[tiles]\nmove_ms = 100");
  run.strategy = std::make_unique<Learner>();
  run.await_prompt();
  for (const int cell : {7, 8, 9}) run.tap(cell);
  EXPECT_EQ(dynamic_cast<Learner&>(*run.strategy).seen,
            (std::vector<std::string>{"......X..1", "O.....XX.2", "OO....XXX"}));
}

TEST(TilesFirmware, GoesOnThroughNoiseAndAPulledCable) {
  TilesGame run("table = 'tiles'\n[tiles]\nmove_ms = 100");
  run.await_prompt();
  run.tap(1);
  run.connection.wire()->set_cut(true);
  EXPECT_EQ(error_from([&] { return run.await_prompt(); }).code(), "link_lost");
  run.connection.wire()->set_cut(false);
  run.wait(2s);
  EXPECT_EQ(run.model.board().text(), "X...O....");
  run.connection.wire()->set_noise(0.002);
  run.play_game();
}

}  // namespace
}  // namespace ttt::test
