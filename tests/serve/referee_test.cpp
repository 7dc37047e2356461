#include "controller/referee.hpp"

#include <gtest/gtest.h>
#include <malloc.h>

#include <algorithm>
#include <iostream>

#include "base/files.hpp"
#include "base/log.hpp"
#include "exhibition/exhibition.hpp"
#include "exhibition/plotter/plotter.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace ttt::exhibition {
namespace {

using controller::Expectation;
using controller::Status;
using game::Board;
using game::Cell;
using game::CellSet;
using game::Piece;

constexpr std::array kPieces{Piece::kEmpty, Piece::kVisitor, Piece::kRobot};

/// "fair", or the code and the cells that are named.
std::string verdict(const std::string& expected, const std::string& seen) {
  const auto objection = controller::find_objection(*Expectation::parse(expected), Board::parse(seen));
  if (!objection) return "fair";
  std::string text = objection->refusal.code();
  for (const Cell cell : objection->cells) text += " " + std::to_string(cell.number);
  return text;
}

TEST(Referee, NamesEachKindOfFoulAndItsCells) {
  const std::string last = "X...O.... visitor";
  EXPECT_EQ(verdict(last, "XX. .O. ..."), "fair");
  EXPECT_EQ(verdict(last, "X.. .O. ..."), "visitors_turn");
  EXPECT_EQ(verdict(last, "XXX .O. ..."), "two_pieces 2 3");
  EXPECT_EQ(verdict(last, "X.. ..O ..."), "piece_moved 5 6");
  EXPECT_EQ(verdict(last, "XX. ..O ..."), "piece_moved 5 6");
  EXPECT_EQ(verdict(last, "X.O .X. ..."), "piece_moved 3 5");
  EXPECT_EQ(verdict(last, ".X. .O. ..X"), "piece_moved 1 2 9");
  EXPECT_EQ(verdict(last, "XX. ... ..."), "piece_removed 5");
  EXPECT_EQ(verdict(last, "XX. .X. ..."), "piece_swapped 5");
  EXPECT_EQ(verdict(last, "X.. .O. ..O"), "piece_added 9");
  EXPECT_EQ(verdict("XX.OOOX.. visitor", "XXX OOO X.."), "game_over 3");
  EXPECT_EQ(verdict("XX..O.... robot", "XXX .O. ..."), "two_pieces 3");
}

TEST(Referee, LetsANewGameOrAnAcceptedBoardStand) {
  EXPECT_EQ(verdict("XX.OO.... visitor", "... ... ..."), "fair");
  EXPECT_EQ(verdict("XX.OO.... visitor", "... ... ..X"), "fair");
  EXPECT_EQ(verdict("any", "XO. OX. ..."), "fair");
}

TEST(Referee, AllowsEitherEndOfADropThatWasCutShort) {
  EXPECT_EQ(verdict("XX..O.... robot 3", "XX. .O. ..."), "fair");
  EXPECT_EQ(verdict("XX..O.... robot 3", "XXO .O. ..."), "visitors_turn");
  EXPECT_EQ(verdict("XX..O.... robot 3", "XXO .O. X.."), "fair");
  EXPECT_EQ(verdict("XX..O.... robot 3", "XXX .O. ..."), "two_pieces 3");
}

TEST(Referee, SaysWhatToPutWhere) {
  const auto objection = controller::find_objection({Board::parse("X...O....")}, Board::parse("X....O..."));
  EXPECT_CONTAINS(objection->refusal.what(), "O in cell 5; nothing in cell 6), make your move and press Run");
}

TEST(Referee, ReadsNoExpectationThatItCouldNotHaveWritten) {
  for (const char* text : {"", "X", "X...O....", "X...O.... robot 0", "X...O.... visitor 3", "X...O..... robot"}) {
    EXPECT_FALSE(Expectation::parse(text)) << text;
  }
}

/// The simulated plotter on the virtual clock, with the test in place of the exhibition's thread.
class PlotterOnShow : public ExhibitHost {
 public:
  explicit PlotterOnShow(const std::string& emulate = "none")
      : plotter(config_for(emulate), {.seed = 1, .speed = 0, .on_turn = [this](const auto& result) { last = result; }},
                stop_) {}

  game::Strategy& strategy() override { return *strategy_; }
  Seed next_seed() override { return seed_++; }
  void begin() override {}
  void show() override {}
  void animate(const JsonObject& /*motion*/) override {}
  void note_visitor() override {}
  void count(game::Outcome outcome, std::string_view /*level*/) override {
    ++score.at(static_cast<std::size_t>(outcome));
  }
  void count_between_people(game::Outcome /*outcome*/) override {}
  void count_abandoned() override {}
  void count_refusal(const ErrorCode& /*code*/) override {}
  void count_fault(const ErrorCode& /*code*/) override {}
  void save() override {}

  sim::SimulatedRobot& table() { return *plotter.rig().simulated(); }
  Board board() { return table().plant().pieces().board(); }
  void instruct(const std::string& name, const JsonObject& fields = {}) {
    plotter.carry_out({name, JsonValue(fields)}, *this);
  }

  /// Changes only the cells that differ, as a hand would, and presses Run.
  const controller::TurnResult& run_on(const Board& wanted) {
    for (const Cell cell : game::kCells) {
      if (board().at(cell) != wanted.at(cell)) table().plant().pieces().put(cell, wanted.at(cell));
    }
    instruct("run");
    return last;
  }

  std::array<int, 3> score{};
  controller::TurnResult last;

 private:
  static controller::Config config_for(const std::string& emulate) {
    controller::Config config;
    config.simulator.emulate = emulate;
    return config;
  }

  StopFlag stop_;
  std::unique_ptr<game::Strategy> strategy_ = game::make_strategy("medium");
  Seed seed_ = 1;

 public:
  Plotter plotter;
};

TEST(Exhibit, WithNoScreenEachRefusalHasItsSoundAndTheHeadPoints) {
  PlotterOnShow shown;
  const sim::Plant& plant = shown.table().plant();
  int ms_over_cell = 0;
  shown.table().world().every_tick([&] {
    ms_over_cell += plant.motors_stopped() && distance_mm(plant.grip_point(), plant.spec().centre({9})) < 8 ? 1 : 0;
  });
  const auto heard = [&](hal::Sound sound) {
    const std::span<const hal::Note> tune = hal::tune(sound);
    return std::ranges::equal(std::span(plant.notes()).last(tune.size()), tune);
  };
  shown.instruct("accept");
  ASSERT_EQ(shown.run_on(Board::parse("XX. .O. ...")).status, Status::kMoved);

  shown.run_on(Board::parse("XXO .O. ..."));
  EXPECT_TRUE(heard(hal::Sound::kYourMove));
  ms_over_cell = 0;
  shown.run_on(Board::parse("XXO .O. X.O"));
  EXPECT_TRUE(heard(hal::Sound::kPutBack));
  EXPECT_GT(ms_over_cell, 800);
  EXPECT_LT(distance_mm(plant.grip_point(), plant.spec().start), 12);

  shown.instruct("fault", JsonObject().set("name", "no-piece"));
  EXPECT_EQ(shown.run_on(Board::parse("XXO .O. X..")).code.name(), "no_piece");
  EXPECT_TRUE(heard(hal::Sound::kNoPiece));
  shown.instruct("run");
  EXPECT_EQ(shown.board().text(), "XXOOO.X..");
}

TEST(Exhibit, JogsByPegsAndStopsAtTheEndOfTheRail) {
  PlotterOnShow shown;
  shown.instruct("jog", JsonObject().set("x", 3).set("y", 1));
  shown.instruct("jog", JsonObject().set("x", -1));
  EXPECT_LT(distance_mm(shown.table().plant().grip_point(), {80, 48}), 8);
  EXPECT_EQ(test::error_from([&] { shown.instruct("jog", JsonObject().set("y", -2)); }).code(), "end_of_rail");
  shown.instruct("home");
  EXPECT_LT(distance_mm(shown.table().plant().grip_point(), {16, 16}), 8);
}

class EachDevice : public testing::TestWithParam<std::string> {};

TEST_P(EachDevice, ItsButtonWorksAfterAnUnpluggedCableAndARestart) {
  PlotterOnShow shown(GetParam());
  const auto button_works = [&] {
    for (int round = 0; round < 300; ++round) {
      if (round % 10 == 9) shown.table().press_run();
      shown.table().world().sleep(hal::Milliseconds(20));
      if (shown.plotter.poll(shown)) return true;
    }
    return false;
  };
  EXPECT_TRUE(button_works());
  shown.table().set_link_cut(true);
  EXPECT_EQ(shown.run_on(Board::parse("X........")).status, Status::kFault);
  shown.table().restart_device();
  shown.table().set_link_cut(false);
  EXPECT_TRUE(button_works());
  shown.instruct("run");
  EXPECT_EQ(shown.board().cells(Piece::kRobot).size(), 1);
}

TEST_P(EachDevice, ASecondPressDuringATurnMakesNoSecondTurn) {
  PlotterOnShow shown(GetParam());
  bool pressed = false;
  shown.table().world().every_tick([&] {
    const sim::Plant& plant = shown.table().plant();
    if (plant.pieces().holding() && plant.grip_point().x > 70 && !std::exchange(pressed, true))
      shown.table().press_run();
  });
  EXPECT_EQ(shown.run_on(Board::parse("X........")).message, "");
  EXPECT_TRUE(pressed);
  EXPECT_EQ(shown.board().cells(Piece::kRobot).size(), 1);
  EXPECT_FALSE(shown.plotter.poll(shown));
}

INSTANTIATE_TEST_SUITE_P(Exhibit, EachDevice, testing::Values("none", "rcx", "ev3", "uno"));

TEST(Exhibit, OpensTheSavedStateOfVersion1AndKeepsItsScoreForThatDayOnly) {
  const test::Scratch scratch;
  const std::string file =
      scratch.write("saved.json", read_file(test::source_path("tests/samples/exhibition-v1.json"), "", kMebibyte));
  const StrategyFolder strategies("flat", "", {});
  const auto state_on = [&](const std::string& day) {
    StopFlag stop;
    Plotter plotter({}, {}, stop);
    std::tm noon{.tm_hour = 12, .tm_isdst = -1};
    ::strptime(day.c_str(), "%F", &noon);
    const auto now = std::chrono::system_clock::from_time_t(std::mktime(&noon));
    Exhibition exhibition(plotter, stop, strategies, {.state_file = file, .now = [now] { return now; }});
    return test::parse_fields(*exhibition.broadcast().latest().state);
  };
  test::JsonLine state = state_on("2026-03-14");
  EXPECT_EQ(state["score"], R"({"day":"2026-03-14","draw":7,"robot":12,"visitor":3})");
  EXPECT_EQ(state["strategy"], "medium");
  EXPECT_EQ(state["table"], "X...O....");
  EXPECT_EQ(state_on("2026-03-15")["score"], R"({"day":"2026-03-15","draw":0,"robot":0,"visitor":0})");

  scratch.write("saved.json", R"({"version": 2})");
  EXPECT_EQ(test::error_from([&] { return state_on("2026-03-15"); }).code(), "state_too_new");
  scratch.write("saved.json", R"({"version": 1, "da)");
  EXPECT_EQ(state_on("2026-03-15")["turns"], "0");
  EXPECT_EQ(scratch.read("saved.json.damaged"), R"({"version": 1, "da)");
}

/// Visitors who know the true table, and nothing of the referee.
class Crowd {
 public:
  void play_round() {
    if (!owed_ && (game::outcome(last_) || random_.chance(0.02))) {
      last_ = {};
      owed_ = random_.chance(0.3);  // The robot starts.
    }
    Board honest = last_;
    if (const CellSet free = last_.cells(Piece::kEmpty); !owed_) {
      honest = last_.with(free.nth(random_.below(free.size())), Piece::kVisitor);
    }
    if (last_ == Board() || !random_.chance(0.45)) return play_fair(honest);
    cheat(random_.chance(0.5) ? honest : last_);
  }

  PlotterOnShow shown;
  std::array<int, 3> true_score{};
  int turns = 0;
  int cheats = 0;
  int drops = 0;

 private:
  [[nodiscard]] bool is_fair(const Board& board) const {
    if (board.cells(Piece::kEmpty).size() >= 8 && board.cells(Piece::kRobot).empty()) return true;
    if (owed_) return board == last_;
    return std::ranges::any_of(game::kCells, [&](Cell cell) {
      return last_.at(cell) == Piece::kEmpty && board == last_.with(cell, Piece::kVisitor);
    });
  }

  void cheat(Board board) {
    for (int changes = random_.below(3); changes > 0; --changes) {
      board = board.with(random_.pick(game::kCells), random_.pick(kPieces));
    }
    if (is_fair(board)) return;
    ++turns;
    ++cheats;
    const controller::TurnResult& result = shown.run_on(board);
    ASSERT_EQ(result.status, Status::kRefused) << last_.text() << " became " << board.text();
    ASSERT_EQ(shown.board(), board);
    // Putting back the cells that were named leaves the last board, with or without a fair move.
    for (const Cell cell : result.cells) board = board.with(cell, last_.at(cell));
    ASSERT_TRUE(board == last_ || is_fair(board)) << result.message;
  }

  void play_fair(const Board& board) {
    const bool cut = random_.chance(0.08);
    if (cut) {
      cut_link();
      ++turns;
      shown.run_on(board);
      drops += shown.last.code.name() == "link_lost" ? 1 : 0;
      shown.instruct("mend");
      ms_until_cut_ = -1;
    }
    // After a fault the visitor presses Run again. If the robot had moved, it says so.
    const bool had_moved = cut && shown.board() != board;
    ++turns;
    shown.run_on(cut ? shown.board() : board);
    last_ = shown.board();
    owed_ = false;
    ASSERT_EQ(shown.last.code.name(), had_moved && !game::outcome(last_) ? "visitors_turn" : "") << shown.last.message;
    ASSERT_EQ(last_.cells(Piece::kRobot).size(), board.cells(Piece::kRobot).size() + (game::outcome(board) ? 0 : 1));
    if (const auto outcome = game::outcome(last_)) ++true_score.at(static_cast<std::size_t>(*outcome));
  }

  void cut_link() {
    if (!std::exchange(wired_, true)) {
      shown.table().world().every_tick([this] {
        if (ms_until_cut_-- == 0) shown.table().set_link_cut(true);
      });
    }
    ms_until_cut_ = random_.below(14'000);
  }

  Random random_{8};
  Board last_;
  bool owed_ = false;
  bool wired_ = false;
  int ms_until_cut_ = -1;
};

TEST(Exhibit, FiveThousandTurnsOfCheatsAndDroppedLinks) {
  log::set_level(log::Level::kError);  // Each dropped link is a warning.
  Crowd crowd;
  const auto heap_after = [&](int turns) {
    while (crowd.turns < turns && !HasFatalFailure()) crowd.play_round();
    return static_cast<long>(::mallinfo2().uordblks);
  };
  const long early = heap_after(500);
  const long growth = heap_after(5000) - early;
  std::cout << crowd.cheats << " cheats, " << crowd.drops << " dropped links, heap grew by " << growth << " bytes\n";
  EXPECT_GT(crowd.cheats, 1000);
  EXPECT_GT(crowd.drops, 100);
  EXPECT_EQ(crowd.shown.score, crowd.true_score);
  EXPECT_LT(growth, 16 * 1024);
}

}  // namespace
}  // namespace ttt::exhibition
