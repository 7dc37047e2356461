// These tests play whole games on the real mole.hex, and judge them at the pins.

#include <cmath>
#include <set>

#include "boards/mole/game_loop.hpp"
#include "boards/mole/kind.hpp"
#include "boards/mole/model.hpp"
#include "tests/boards/firmware_game.hpp"

namespace ttt::test {
namespace {

using namespace std::chrono_literals;
using game::Board;
using game::Cell;
using game::CellSet;
using game::Outcome;
using game::Piece;

class MoleGame : public FirmwareGame<boards::MoleModel> {
 public:
  explicit MoleGame(const std::string& keys = "", Seed seed = 1)
      : FirmwareGame("table = 'mole'\n[mole]\n" + keys, seed) {
    wait(100ms);
    model.press_restart();
  }

  [[nodiscard]] CellSet lit(bool red, bool green, bool blue) const {
    CellSet found;
    for (const Cell cell : game::kCells) {
      const boards::core::Pixel& pixel = model.pixel(cell);
      if ((pixel.red > 0) == red && (pixel.green > 0) == green && (pixel.blue > 0) == blue) found = found.with(cell);
    }
    return found;
  }
  /// Waits for an orange pixel.
  Cell see_mole() {
    for (int steps = 0; lit(true, true, false).size() != 1; ++steps) {
      if (steps > 1000) throw std::runtime_error("no mole comes up");
      session.step(*strategy);
    }
    return lit(true, true, false).nth(0);
  }
  /// Touches `pads` after `delay`, and waits for the verdict to show.
  void answer(CellSet pads, hal::Milliseconds delay = 200ms) {
    const std::size_t before = moves.size();
    model.pause(static_cast<int>(delay.count()));
    model.touch(pads);
    while (moves.size() == before || model.busy()) session.step(*strategy);
    wait(250ms);
  }
  void play_game(const std::function<bool(Cell)>& hits) {
    while (!table.match().outcome()) {
      const Board before = model.board();
      const Cell mole = see_mole();
      ASSERT_EQ(before.at(mole), Piece::kEmpty);
      answer(hits(mole) ? CellSet().with(mole) : CellSet());
      const Board expected = before.with(mole, hits(mole) ? Piece::kVisitor : Piece::kRobot);
      ASSERT_EQ((game::outcome(expected) ? table.match().board() : model.board()).text(), expected.text());
    }
  }
};

TEST(MoleFirmware, AWinIsARainbowAndEachHitSwingsTheHammer) {
  for (const std::string strip : {"serpentine", "rows"}) {
    MoleGame run("strip = '" + strip + "'");
    run.play_game([](Cell) { return true; });
    EXPECT_EQ(run.outcomes.at(0), Outcome::kVisitor);
    EXPECT_EQ(run.model.hammer_blows(), static_cast<int>(run.moves.size()));
    EXPECT_NEAR(run.pulses.back().width_us, 544 + 120 * (2400 - 544) / 180.0, 2);
    std::set<std::array<int, 3>> colours;
    for (const Cell cell : game::kCells)
      colours.insert({run.model.pixel(cell).red, run.model.pixel(cell).green, run.model.pixel(cell).blue});
    EXPECT_EQ(colours.size(), 9U);
  }
}

TEST(MoleFirmware, ALossIsABlinkingRedCrossAndRestartBringsADrawInWhite) {
  MoleGame run("level = 'hard'");
  run.play_game([](Cell) { return false; });
  EXPECT_EQ(run.model.hammer_blows(), 0);
  std::set<std::string> pictures;
  for (int look = 0; look < 12; ++look) {
    run.wait(100ms);
    pictures.insert(run.model.board().text());
  }
  EXPECT_EQ(pictures, (std::set<std::string>{".........", "O.O.O.O.O"}));

  run.model.press_restart();
  run.wait(300ms);
  run.play_game([](Cell mole) { return Board::parse("XOXXOOOXX").at(mole) == Piece::kVisitor; });
  EXPECT_EQ(run.lit(true, true, true).size(), 9);
  EXPECT_EQ(run.outcomes, (std::vector<std::optional<Outcome>>{Outcome::kRobot, Outcome::kDraw}));
}

TEST(MoleFirmware, TheMoleBlinksAndALateOrWrongPadLosesTheCell) {
  MoleGame run;
  const Cell first = run.see_mole();
  const int bright = run.model.pixel(first).red;
  run.wait(170ms);
  EXPECT_LT(run.model.pixel(first).red, bright / 2);
  run.answer(CellSet().with(first), 680ms);
  EXPECT_EQ(run.model.board().at(first), Piece::kRobot);

  const Cell second = run.see_mole();
  run.answer(CellSet().with({second.number % 9 + 1}));
  EXPECT_EQ(run.model.board().at(second), Piece::kRobot);
  EXPECT_EQ(run.moves.at(0).reason, "miss");
  EXPECT_EQ(run.moves.at(1).reason, "wrong_pad");
}

TEST(MoleFirmware, TimesAHitAtTheLastMomentWhileTheHostIsSilent) {
  MoleGame run;
  run.wait(400ms);
  // The time is taken from the pixel, since an exchange that is repeated can hide the mole's coming for 20 ms.
  for (int waited_ms = 0; run.lit(true, true, false).empty(); ++waited_ms) {
    ASSERT_LT(waited_ms, 2000);
    run.connection.sleep(1ms);
  }
  const Cell mole = run.lit(true, true, false).nth(0);
  run.model.pause(795);
  run.model.touch(CellSet().with(mole));
  run.connection.sleep(1500ms);
  EXPECT_EQ(run.model.board().at(mole), Piece::kVisitor);
  run.wait(50ms);
  EXPECT_NEAR(run.moves.at(0).reaction_ms.value_or(0), 795, 25);
}

TEST(MoleFirmware, AHoveringHandFiresNoPadAndAllPadsAtOnceWinNothing) {
  MoleGame run;
  run.model.hover(~CellSet());
  run.answer(CellSet().with(run.see_mole()));
  EXPECT_EQ(run.moves.at(0).reason, "hit");
  run.see_mole();
  run.answer(~CellSet());
  EXPECT_EQ(run.moves.at(1).reason, "wrong_pad");

  run.model.press_restart();
  run.model.touch(~CellSet(), 30'000);
  run.wait(300ms);
  while (!run.table.match().outcome()) run.wait(100ms);
  EXPECT_TRUE(run.table.match().board().cells(Piece::kVisitor).empty());
  EXPECT_EQ(run.model.hammer_blows(), 1);
}

TEST(MoleFirmware, TheHammersPinCarriesOnlyWholeServoPulsesAt50Hertz) {
  constexpr double kFrameUs = 20'000;
  MoleGame run;
  run.play_game([](Cell) { return true; });
  const boards::MoleSettings settings = run.config.tables.get<boards::MoleKind>().settings;
  const auto is_at = [](const Pulse& pulse, int degrees) {
    return std::abs(pulse.width_us - (544 + degrees * (2400 - 544) / 180.0)) < 2;
  };
  std::size_t strikes = 0;
  std::size_t whole_frames = 0;
  for (std::size_t index = 1; index < run.pulses.size(); ++index) {
    const Pulse& before = run.pulses[index - 1];
    const Pulse& pulse = run.pulses[index];
    const bool striking = is_at(pulse, settings.hammer_strike_degrees);
    ASSERT_TRUE(striking || is_at(pulse, 120)) << pulse.width_us;
    if (striking != is_at(before, settings.hammer_strike_degrees)) {
      strikes += striking ? 1 : 0;
    } else if (pulse.start_us - before.start_us < 2 * kFrameUs) {
      ASSERT_NEAR(pulse.start_us - before.start_us, kFrameUs, 2);
      ++whole_frames;
    }
  }
  EXPECT_EQ(strikes, run.moves.size());
  EXPECT_GT(whole_frames, 5 * strikes);
}

TEST(MoleFirmware, PlaysOnThoughSendingPixelsMakesTheUartLoseBytes) {
  MoleGame run;
  for (int games = 0; games < 10 && run.chip->overruns() == 0; ++games) {
    run.play_game([](Cell mole) { return mole.number % 2 == 0; });
    run.model.press_restart();
    run.wait(300ms);
  }
  EXPECT_GT(run.chip->overruns(), 0);
}

}  // namespace
}  // namespace ttt::test
