// Whole games on each table's real .hex, judged at the pins.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "app/tables/session.hpp"
#include "app/tables/specs.hpp"
#include "game/catalogue.hpp"
#include "tests/boards/chips.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {
namespace {

using namespace std::chrono_literals;
using boards::Move;
using game::Board;
using game::Cell;
using game::CellSet;
using game::Outcome;
using game::Piece;
using Code = boards::Prompt::Code;

template <typename Model>
class AtTable : public boards::Listener {
 public:
  explicit AtTable(const std::string& text, Seed seed = 1)
      : config(controller::parse_config(text, "test")),
        connection(wire_chip(config, seed, pulses), app::tables::firmware_for(config), seed),
        model(dynamic_cast<Model&>(*connection.model())),
        session(config, connection, *this, seed),
        table(session.table()),
        random(seed) {
    session.step(*strategy);
  }

  void moved(const boards::Match& /*match*/, const boards::Played& played) override { moves.push_back(played); }
  void ended(const boards::Match& match) override { outcomes.push_back(match.outcome()); }

  void wait(hal::Milliseconds time) {
    for (const auto end = connection.now() + time; connection.now() < end;) session.step(*strategy);
  }
  /// Runs until the table wants something of the player, and returns what.
  Code settle() {
    const auto deadline = connection.now() + 20s;
    do {
      session.step(*strategy);
      if (connection.now() > deadline) throw std::runtime_error("the table never asks for anything");
    } while (!session.awaits_player());
    return table.prompt().code;
  }
  /// Until the hands are done, with no helper to mend what they did.
  Code settle_alone() {
    while (model.busy()) table.step(*strategy);
    return table.prompt().code;
  }
  Code tap(int cell) {
    session.tap({cell});
    return settle();
  }
  /// Plays the people's moves by chance, and holds the table to the game after each.
  void play_game() {
    for (int turns = 0; settle() != Code::kOver; ++turns) {
      ASSERT_LT(turns, 500);
      ASSERT_EQ(model.board().text(), table.match().board().text());
      std::vector<Move> legal = table.match().legal_moves();
      if (!table.match().mover()) legal.resize(9);
      const Move move = random.pick(legal);
      const std::size_t before = moves.size();
      if (move.from) session.tap(*move.from);
      tap(move.to.number);
      ASSERT_EQ(moves.at(before).move, move);
    }
    ASSERT_EQ(model.board().text(), table.match().board().text());
  }

  controller::Config config;
  std::vector<Pulse> pulses;
  app::tables::Connection connection;
  Model& model;
  app::tables::Session session;
  boards::Table& table;
  std::unique_ptr<game::Strategy> strategy = game::make_strategy("flat");
  Random random;
  std::vector<boards::Played> moves;
  std::vector<std::optional<Outcome>> outcomes;
};

using AtTiles = AtTable<boards::TilesModel>;
using AtOvid = AtTable<boards::OvidModel>;

CellSet cells(std::initializer_list<int> numbers) {
  CellSet set;
  for (const int number : numbers) set = set.with({number});
  return set;
}

TEST(TilesFirmware, PlaysWholeGamesWithEachBoxAtItsOwnAngles) {
  AtTiles at("table = 'tiles'\n[tiles]\nmove_ms = 100\nbox_5_degrees = [0, 180, 70]\nbox_9_degrees = [100, 160, 10]");
  for (int game = 0; game < 3; ++game) {
    at.play_game();
    EXPECT_NE(game::outcome(at.model.board()), Outcome::kVisitor);
    at.tap(1);
    EXPECT_EQ(at.model.board().text(), ".........");
  }
  EXPECT_EQ(at.outcomes.size(), 3U);

  double worst_us = 0;
  for (const Pulse& pulse : at.pulses) {
    double nearest_us = 1e9;
    for (const int degrees : at.config.tiles.degrees.at(pulse.pin - 2)) {
      nearest_us = std::min(nearest_us, std::abs(pulse.width_us - (544 + degrees * (2400 - 544) / 180.0)));
    }
    worst_us = std::max(worst_us, nearest_us);
  }
  EXPECT_LT(worst_us, 10) << "of " << at.pulses.size();
}

TEST(TilesFirmware, MovesOneServoAtATimeFromPowerOnToTheClearedBoard) {
  for (const std::string hold : {"true", "false"}) {
    AtTiles at("table = 'tiles'\n[tiles]\nopponent = 'person'\nmove_ms = 200\nhold = " + hold);
    at.play_game();
    at.tap(1);
    std::map<int, double> width_us;
    double last_start_us = -1e9;
    int last_pin = 0;
    std::size_t starts = 0;
    for (const Pulse& pulse : at.pulses) {
      if (std::abs(std::exchange(width_us[pulse.pin], pulse.width_us) - pulse.width_us) < 50) {
        EXPECT_TRUE(hold == "true" || pulse.pin == last_pin);
        continue;
      }
      // A move begins with the next pulse, which may be a frame away.
      EXPECT_GT(pulse.start_us - std::exchange(last_start_us, pulse.start_us), 175'000);
      last_pin = pulse.pin;
      ++starts;
    }
    EXPECT_EQ(starts, 9 + 2 * at.moves.size());
  }
}

TEST(TilesFirmware, MakesNoFalseMoveOfBounceTwoButtonsOrATakenCell) {
  AtTiles at("table = 'tiles'\n[tiles]\nopponent = 'person'\nmove_ms = 100");
  at.settle();
  for (const CellSet buttons : {cells({1, 2}), cells({3, 7}), cells({1, 2, 4})}) {
    at.model.press(buttons);
    EXPECT_EQ(at.settle(), Code::kTwoButtons);
  }
  at.model.press(cells({6}), 3);
  at.settle();
  EXPECT_EQ(at.model.board().text(), ".........");

  at.model.press(cells({5}), 2000);
  EXPECT_EQ(at.settle(), Code::kYourMove);
  EXPECT_EQ(at.tap(5), Code::kTaken);
  at.tap(9);
  EXPECT_EQ(at.model.board().text(), "....X...O");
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
  AtTiles at("table = 'tiles'\n[tiles]\nmove_ms = 100");
  at.strategy = std::make_unique<Learner>();
  at.settle();
  for (const int cell : {7, 8, 9}) at.tap(cell);
  EXPECT_EQ(dynamic_cast<Learner&>(*at.strategy).seen,
            (std::vector<std::string>{"......X..1", "O.....XX.2", "OO....XXX"}));
}

TEST(TilesFirmware, GoesOnThroughNoiseAndAPulledCable) {
  AtTiles at("table = 'tiles'\n[tiles]\nmove_ms = 100");
  at.settle();
  at.tap(1);
  at.connection.wire()->set_cut(true);
  EXPECT_EQ(error_from([&] { return at.settle(); }).code(), "link_lost");
  at.connection.wire()->set_cut(false);
  at.wait(2s);
  EXPECT_EQ(at.model.board().text(), "X...O....");
  at.connection.wire()->set_noise(0.002);
  at.play_game();
}

TEST(OvidFirmware, PlaysEachVariantAndEachKindOfSensor) {
  Seed seed = 0;
  for (const std::string keys :
       {"moves = 'orthogonal'\nfirst = 'robot'", "moves = 'lines'\nfirst = 'robot'\nsensors = 'optical'",
        "moves = 'king'\nsensors = 'reflective'", "moves = 'free'", "game = 'tic-tac-toe'\nsensors = 'optical'"}) {
    SCOPED_TRACE(keys);
    AtOvid at("table = 'ovid'\n[ovid]\n" + keys, ++seed);
    at.play_game();
    EXPECT_FALSE(game::has_line(at.model.board(), Piece::kVisitor));
  }
}

/// Leaves XX./OO./X.O with X to move.
void place_six(AtOvid& at) {
  at.settle();
  for (const int cell : {1, 4, 2, 5, 7, 9}) at.tap(cell);
}

TEST(OvidFirmware, FollowsALiftedTokenAndObjectsToWhatIsNoMove) {
  AtOvid at("table = 'ovid'\n[ovid]\nopponent = 'person'\nmoves = 'orthogonal'");
  place_six(at);
  EXPECT_EQ(at.tap(2), Code::kLifted);
  EXPECT_EQ(at.tap(2), Code::kYourMove);

  const std::vector<std::tuple<const char*, Code, CellSet>> slips{{".X.OOXX.O", Code::kOutOfReach, cells({1, 6})},
                                                                  {"XX.O.OX.O", Code::kPutBack, cells({5, 6})},
                                                                  {"XXXOO.X.O", Code::kPutBack, cells({3})},
                                                                  {"X.XOO..XO", Code::kPutBack, cells({2, 3, 7, 8})}};
  for (const auto& [board, code, named] : slips) {
    at.model.lay_out(Board::parse(board));
    EXPECT_EQ(at.settle_alone(), code) << board;
    EXPECT_EQ(at.table.prompt().cells, named) << board;
    EXPECT_EQ(at.settle(), Code::kYourMove);
  }
  EXPECT_EQ(at.moves.size(), 6U);
  at.tap(2);
  at.tap(3);
  EXPECT_EQ(at.moves.back().move, (Move{Piece::kVisitor, Cell{2}, {3}}));
  at.play_game();

  at.model.lay_out({});
  EXPECT_EQ(at.settle(), Code::kYourMove);
  EXPECT_EQ(at.table.match().plies(), 0);
}

TEST(OvidFirmware, TakesAMagnetAboveItsHoleForNoMove) {
  AtOvid at("table = 'ovid'\n[ovid]\nopponent = 'person'\nsensors = 'optical'");
  at.settle();
  at.model.tap({5}, Piece::kRobot);
  bool magnet_believed = false;
  while (at.model.board() == Board()) {
    ASSERT_TRUE(at.moves.empty());
    const auto status = boards::exchange<boards::core::OvidStatus>(at.connection.link(), boards::core::OvidOrders());
    magnet_believed = magnet_believed || (status.second != 0 && status.steady_ms > at.config.ovid.settle_ms);
    at.table.step(*at.strategy);
  }
  EXPECT_TRUE(magnet_believed);
  at.settle();
  ASSERT_EQ(at.moves.size(), 1U);
  EXPECT_EQ(at.moves[0].move, (Move{Piece::kRobot, std::nullopt, {5}}));
}

TEST(OvidFirmware, TakesOnlyTheMoveThatItAskedForAsTheComputers) {
  AtOvid at("table = 'ovid'\n[ovid]\nfirst = 'robot'");
  at.model.pause(500);
  ASSERT_EQ(at.settle_alone(), Code::kMoveForComputer);
  at.model.tap({at.table.prompt().move->to.number % 9 + 1}, Piece::kRobot);
  EXPECT_EQ(at.settle_alone(), Code::kPutBack);
  EXPECT_TRUE(at.moves.empty());
}

/// How many of `boards` are misread.
int count_ghosts(const std::vector<Board>& boards, bool diodes) {
  unsigned closed = 0;
  app::tables::Connection connection({nullptr, wire_reed_matrix(closed, diodes)}, boards::core::kOvidFirmware, 1);
  connection.link().connect();
  int misread = 0;
  for (const Board& board : boards) {
    closed = board.cells(Piece::kVisitor).bits() | board.cells(Piece::kRobot).bits() << 9U;
    connection.sleep(16ms);
    const auto status = boards::exchange<boards::core::OvidStatus>(connection.link(), boards::core::OvidOrders());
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

class AtMole : public AtTable<boards::MoleModel> {
 public:
  explicit AtMole(const std::string& keys = "", Seed seed = 1) : AtTable("table = 'mole'\n[mole]\n" + keys, seed) {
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
    AtMole at("strip = '" + strip + "'");
    at.play_game([](Cell) { return true; });
    EXPECT_EQ(at.outcomes.at(0), Outcome::kVisitor);
    EXPECT_EQ(at.model.hammer_blows(), static_cast<int>(at.moves.size()));
    EXPECT_NEAR(at.pulses.back().width_us, 544 + 120 * (2400 - 544) / 180.0, 2);
    std::set<std::array<int, 3>> colours;
    for (const Cell cell : game::kCells)
      colours.insert({at.model.pixel(cell).red, at.model.pixel(cell).green, at.model.pixel(cell).blue});
    EXPECT_EQ(colours.size(), 9U);
  }
}

TEST(MoleFirmware, ALossIsABlinkingRedCrossAndRestartBringsADrawInWhite) {
  AtMole at("level = 'hard'");
  at.play_game([](Cell) { return false; });
  EXPECT_EQ(at.model.hammer_blows(), 0);
  std::set<std::string> pictures;
  for (int look = 0; look < 12; ++look) {
    at.wait(100ms);
    pictures.insert(at.model.board().text());
  }
  EXPECT_EQ(pictures, (std::set<std::string>{".........", "O.O.O.O.O"}));

  at.model.press_restart();
  at.wait(300ms);
  at.play_game([](Cell mole) { return Board::parse("XOXXOOOXX").at(mole) == Piece::kVisitor; });
  EXPECT_EQ(at.lit(true, true, true).size(), 9);
  EXPECT_EQ(at.outcomes, (std::vector<std::optional<Outcome>>{Outcome::kRobot, Outcome::kDraw}));
}

TEST(MoleFirmware, TheMoleBlinksAndALateOrWrongPadLosesTheCell) {
  AtMole at;
  const Cell first = at.see_mole();
  const int bright = at.model.pixel(first).red;
  at.wait(170ms);
  EXPECT_LT(at.model.pixel(first).red, bright / 2);
  at.answer(CellSet().with(first), 680ms);
  EXPECT_EQ(at.model.board().at(first), Piece::kRobot);

  const Cell second = at.see_mole();
  at.answer(CellSet().with({second.number % 9 + 1}));
  EXPECT_EQ(at.model.board().at(second), Piece::kRobot);
  EXPECT_EQ(at.moves.at(0).reason, "miss");
  EXPECT_EQ(at.moves.at(1).reason, "wrong_pad");
}

TEST(MoleFirmware, TimesAHitAtTheLastMomentWhileTheHostIsSilent) {
  AtMole at;
  const Cell mole = at.see_mole();
  at.model.pause(780);
  at.model.touch(CellSet().with(mole));
  at.connection.sleep(1500ms);
  EXPECT_EQ(at.model.board().at(mole), Piece::kVisitor);
  at.wait(50ms);
  EXPECT_NEAR(*at.moves.at(0).reaction_ms, 800, 25);
}

TEST(MoleFirmware, AHoveringHandFiresNoPadAndAllPadsAtOnceWinNothing) {
  AtMole at;
  at.model.hover(~CellSet());
  at.answer(CellSet().with(at.see_mole()));
  EXPECT_EQ(at.moves.at(0).reason, "hit");
  at.see_mole();
  at.answer(~CellSet());
  EXPECT_EQ(at.moves.at(1).reason, "wrong_pad");

  at.model.press_restart();
  at.model.touch(~CellSet(), 30'000);
  at.wait(300ms);
  while (!at.table.match().outcome()) at.wait(100ms);
  EXPECT_TRUE(at.table.match().board().cells(Piece::kVisitor).empty());
  EXPECT_EQ(at.model.hammer_blows(), 1);
}

}  // namespace
}  // namespace ttt::test
