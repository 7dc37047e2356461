#include <gtest/gtest.h>

#include <algorithm>
#include <cstdio>

#include "tests/support/errors.hpp"
#include "tests/turn/turn_fixture.hpp"

namespace ttt::test {
namespace {

using controller::Status;
using controller::TurnResult;

/// On this board the robot must block in cell 9.
constexpr const char* kBlock = "..X.OX...";
constexpr const char* kBlocked = "..X.OX..O";

bool played(TurnFixture& fixture, hal::Sound sound) {
  return std::ranges::equal(fixture.plant().notes(), hal::tune(sound));
}
bool parked(TurnFixture& fixture) { return sim::distance_mm(fixture.plant().grip_point(), {16, 16}) < 8; }

TEST(Turn, PlacesAPieceWithin8MmFromEveryPosition) {
  double worst_mm = 0;
  Seed seed = 0;
  for (const game::Board& board : game::robot_positions()) {
    TurnFixture fixture(board.text(), ++seed);
    const TurnResult result = fixture.press_run();
    ASSERT_EQ(result.status, Status::kMoved) << board.text() << " seed " << seed << ": " << result.message;
    ASSERT_EQ(result.reading->text(), board.text());
    ASSERT_EQ(board.at(*result.move), game::Piece::kEmpty);
    ASSERT_EQ(fixture.pieces(), board.with(*result.move, game::Piece::kRobot).text());
    ASSERT_TRUE(parked(fixture) && fixture.plant().motors_stopped());
    worst_mm = std::max(worst_mm, *fixture.plant().pieces().error_mm(*result.move));
  }
  EXPECT_LT(worst_mm, 8);
  std::printf("The worst of %d drops is %.2f mm off centre.\n", static_cast<int>(seed), worst_mm);
}

TEST(Turn, TheClassicProcedureNeverDrivesBothAxes) {
  TurnFixture fixture(kBlock, 1, {.procedure = "classic"});
  bool both = false;
  fixture.when([&] { return fixture.plant().powered(hal::kX) && fixture.plant().powered(hal::kY); },
               [&] { both = true; });
  fixture.press_run();
  EXPECT_EQ(fixture.pieces(), kBlocked);
  EXPECT_FALSE(both);
}

TEST(Turn, ASeedRepeatsItExactly) {
  TurnFixture one("....X....", 9);
  TurnFixture other("....X....", 9);
  EXPECT_EQ(one.press_run().time(), other.press_run().time());
  EXPECT_EQ(one.plant().pieces().drops().at(0).landed.x, other.plant().pieces().drops().at(0).landed.x);
}

TEST(Turn, EachEndingHasItsStatusAndItsSound) {
  struct Case {
    const char* board;
    Status status;
    const char* code;
    hal::Sound sound;
    const char* after;
  };
  for (const Case& one : {Case{"OO.XX....", Status::kMoved, "", hal::Sound::kWin, "OOOXX...."},
                          {"XXXOO....", Status::kOver, "", hal::Sound::kLoss, "XXXOO...."},
                          {"XOXXOOOXX", Status::kOver, "", hal::Sound::kDraw, "XOXXOOOXX"},
                          {"XOXXOOOX.", Status::kMoved, "", hal::Sound::kDraw, "XOXXOOOXO"},
                          {"XX.X.....", Status::kRefused, "impossible_board", hal::Sound::kRefusal, "XX.X....."},
                          {"XXXOOO...", Status::kRefused, "impossible_board", hal::Sound::kRefusal, "XXXOOO..."},
                          {"....O....", Status::kRefused, "visitors_turn", hal::Sound::kYourMove, "....O...."}}) {
    SCOPED_TRACE(one.board);
    TurnFixture fixture(one.board);
    const TurnResult result = fixture.press_run();
    EXPECT_EQ(result.status, one.status);
    EXPECT_EQ(result.code.name(), one.code);
    EXPECT_EQ(fixture.pieces(), one.after);
    EXPECT_TRUE(played(fixture, one.sound));
    EXPECT_TRUE(parked(fixture) && fixture.plant().motors_stopped());
  }
}

TEST(Turn, RefusesAnEmptyPlatformAndAVisitorsPieceOnIt) {
  for (const bool blue : {false, true}) {
    TurnFixture fixture(kBlock);
    fixture.plant().pieces().clear_platform();
    if (blue) fixture.plant().pieces().supply(game::Piece::kVisitor);
    const TurnResult result = fixture.press_run();
    EXPECT_EQ(result.status, Status::kRefused);
    EXPECT_EQ(result.code.name(), "no_piece");
    EXPECT_CONTAINS(result.message, "Put one there");
    EXPECT_EQ(fixture.pieces(), kBlock);
    EXPECT_TRUE(played(fixture, hal::Sound::kNoPiece) && parked(fixture) && fixture.plant().motors_stopped());
  }
}

TEST(Turn, StopsOnASlippingBeltThenBlocksOnceItIsRefitted) {
  TurnFixture fixture(kBlock);
  fixture.while_carrying(120, [&] { fixture.plant().carriage(hal::kY).set_traction(0.05); });
  const TurnResult result = fixture.press_run();
  EXPECT_EQ(result.status, Status::kFault);
  EXPECT_EQ(result.code.name(), "peg_timeout");
  EXPECT_CONTAINS(result.message, "Y axis");
  EXPECT_CONTAINS(result.message, "belt");
  EXPECT_TRUE(fixture.plant().motors_stopped() && fixture.plant().pieces().holding());

  fixture.plant().mend();
  fixture.press_run();
  EXPECT_EQ(fixture.pieces(), kBlocked);
}

TEST(Turn, NamesTheAxisOfAStuckOrUnpluggedSwitch) {
  for (const hal::Motor axis : hal::kAxes) {
    for (const bool pressed : {true, false}) {
      TurnFixture fixture(kBlock);
      fixture.plant().carriage(axis).set_stuck(pressed);
      const TurnResult result = fixture.press_run();
      EXPECT_EQ(result.status, Status::kFault);
      EXPECT_EQ(result.code.name(), pressed ? "switch_stuck" : "no_pegs");
      EXPECT_CONTAINS(result.message, std::string(hal::axis_name(axis)) + " axis");
      EXPECT_CONTAINS(result.message, "touch sensor");
      EXPECT_TRUE(fixture.plant().motors_stopped() && fixture.plant().pieces().drops().empty());
    }
  }
}

TEST(Turn, NoticesAMissedOrFalsePegAtAnyMomentAndAnySpeed) {
  for (int time_ms = 50; time_ms < 13'000; time_ms += 90) {
    sim::PlantSpec spec;
    for (sim::AxisSpec& axis : spec.axes) axis.top_speed_mm_per_s *= 0.75 + 0.25 * (time_ms % 7 % 3);
    for (const hal::Motor axis : hal::kAxes) {
      for (const bool missed : {true, false}) {
        TurnFixture fixture(kBlock, static_cast<Seed>(time_ms), {}, spec);
        sim::Carriage& carriage = fixture.plant().carriage(axis);
        fixture.at(time_ms, [&] { missed ? carriage.miss_next_peg() : carriage.glitch(20); });
        const TurnResult result = fixture.press_run();
        ASSERT_EQ(fixture.pieces(), kBlocked) << time_ms << " ms, " << hal::axis_name(axis) << ": " << result.message;
      }
    }
  }
}

TEST(Turn, AFadingSensorNeverGivesAWrongBoard) {
  for (int time_ms = 1000; time_ms < 9000; time_ms += 130) {
    for (const double gain : {0.8, 0.9}) {
      TurnFixture fixture("O.O.X..X.", static_cast<Seed>(time_ms));
      fixture.at(time_ms, [&] { fixture.plant().lighting().gain = gain; });
      const TurnResult result = fixture.press_run();
      ASSERT_EQ(fixture.pieces(), "OOO.X..X.") << time_ms << " ms: " << result.message;
    }
  }
}

TEST(Turn, ReadsBlueOnEitherSideOfGreyAndDullWhiteIfItCan) {
  TurnFixture light_blue(kBlock, 1, {.simulator = {.visitor_raw = 735, .empty_raw = 790}});
  light_blue.press_run();
  EXPECT_EQ(light_blue.pieces(), kBlocked);

  TurnFixture dull(kBlock, 1, {.simulator = {.robot_raw = 722}});
  dull.press_run();
  EXPECT_EQ(dull.pieces(), kBlocked);

  const TurnResult refused = TurnFixture(kBlock, 1, {.simulator = {.robot_raw = 755}}).press_run();
  EXPECT_EQ(refused.code.name(), "references_alike");
  EXPECT_CONTAINS(refused.message, "the robot's reference");
  EXPECT_CONTAINS(refused.message, "the empty reference");
}

TEST(Turn, RefusesACellThatStaysDoubtful) {
  TurnFixture fixture("X...O....");
  fixture.table().world().every_tick([&] {  // This one piece is halfway between white and grey.
    fixture.plant().lighting().dullness = sim::distance_mm(fixture.plant().sensor_point(), {176, 176}) < 30 ? 0.5 : 0;
  });
  const TurnResult result = fixture.press_run();
  EXPECT_EQ(result.code.name(), "unreadable");
  EXPECT_EQ(result.reading->text(), "X...?....");
  EXPECT_CONTAINS(result.message, "cell 5");
  EXPECT_TRUE(fixture.plant().pieces().drops().empty());
}

TEST(Turn, PutsAHeldPieceOnThePlatformBeforeLightingTheLamp) {
  TurnFixture fixture(kBlock);
  fixture.plant().pieces().clear_platform();
  fixture.plant().hold_piece();
  fixture.press_run();
  EXPECT_EQ(fixture.pieces(), kBlocked);
  EXPECT_EQ(fixture.plant().pieces().lying().size(), 4U);
}

TEST(Turn, NeverClaimsAPieceThatFellShortOfItsCell) {
  for (int y_mm = 60; y_mm < 238; ++y_mm) {
    TurnFixture fixture(kBlock, static_cast<Seed>(y_mm));
    fixture.while_carrying(y_mm, [&] { fixture.plant().lose_piece(); });
    const TurnResult result = fixture.press_run();
    if (fixture.pieces() != kBlocked) {
      ASSERT_EQ(result.code.name(), "drop_failed") << y_mm;
    }
  }
}

TEST(Turn, NeverClaimsAPieceDroppedByAPushedHead) {
  for (int push_mm = -70; push_mm <= 70; push_mm += 4) {
    for (const hal::Motor axis : hal::kAxes) {
      TurnFixture fixture("X........");
      fixture.while_carrying(172, [&] { fixture.plant().carriage(axis).push(push_mm); });
      const TurnResult result = fixture.press_run();
      if (result.status == Status::kMoved) {
        ASSERT_EQ(fixture.pieces(), "X...O....") << push_mm;
      }
    }
  }
}

TEST(Turn, ABeltThatSlipsForAWhileDoesNotPassForTheEndStop) {
  for (int slip_ms = 700; slip_ms < 2600; slip_ms += 20) {
    TurnFixture fixture(kBlock);
    int slipped_ms = 0;
    fixture.table().world().every_tick([&] {
      if (slipped_ms > 0 || (fixture.plant().pieces().holding() && fixture.plant().grip_point().x > 130)) ++slipped_ms;
      fixture.plant().carriage(hal::kX).set_traction(slipped_ms > 0 && slipped_ms < slip_ms ? 0 : 1);
    });
    fixture.press_run();
    for (const sim::Drop& drop : fixture.plant().pieces().drops()) ASSERT_EQ(drop.over, game::Cell{9}) << slip_ms;
  }
}

TEST(Turn, AHeadPushedOnAsItBrakesNeverMisreadsACell) {
  for (int time_ms = 3000; time_ms < 8000; time_ms += 50) {
    for (const hal::Motor axis : hal::kAxes) {
      for (const char* device : {"none", "ev3"}) {
        TurnFixture fixture("X...O...X", 1, {.simulator = {.emulate = device}});
        fixture.at(time_ms, [&] { fixture.plant().carriage(axis).push(-33); });
        const TurnResult result = fixture.press_run();
        ASSERT_EQ(result.reading.value().text(), "X...O...X") << device << " at " << time_ms;
      }
    }
  }
}

TEST(Turn, AStopRequestHaltsTheMotorsAtOnce) {
  for (int time_ms = 100; time_ms < 12'000; time_ms += 700) {
    TurnFixture fixture(kBlock);
    fixture.at(time_ms, [&] { fixture.stop.raise(); });
    EXPECT_EQ(fixture.press_run().code.name(), "stopped");
    EXPECT_LT(fixture.table().world().now().count(), time_ms + 100);
    EXPECT_TRUE(fixture.plant().motors_stopped());
  }
}

TEST(Turn, AStrategyThatPicksATakenCellIsAFaultAndTheRobotParks) {
  struct Stubborn : game::Strategy {
    [[nodiscard]] std::string name() const override { return "stubborn"; }
    game::Choice choose(const game::Board& /*board*/, Random& /*random*/) override { return {{5}, ""}; }
  };
  TurnFixture fixture(kBlock);
  fixture.strategy = std::make_unique<Stubborn>();
  const TurnResult result = fixture.press_run();
  EXPECT_EQ(result.status, Status::kFault);
  EXPECT_CONTAINS(result.message, "stubborn");
  EXPECT_TRUE(parked(fixture) && fixture.plant().pieces().drops().empty());
}

TEST(Turn, PlaysOnARobotOfAnotherShape) {
  const controller::Config config = controller::parse_config(R"(
    [x_axis]
    pegs = 11
    reversed = true
    speed_mm_per_s = 120
    [y_axis]
    pegs = 10
    power_percent = 70
    [pliers]
    reversed = true
    [layout]
    column_pegs = [9, 7, 5]
    row_pegs = [4, 6, 8]
    sensor_offset_pegs = [0, 1]
    bare_patch_pegs = [3, 2]
  )",
                                                             "test");
  TurnFixture fixture(kBlock, 1, config);
  EXPECT_EQ(fixture.press_run().message, "");
  EXPECT_EQ(fixture.pieces(), kBlocked);
}

TEST(Turn, AControllerThatMiscountsMissesTheCell) {
  sim::PlantSpec spec;
  spec.rows_mm = {112, 176, 208};  // The last row lies one peg nearer than the config says.
  TurnFixture fixture(".OX..X.O.", 1, {}, spec);
  fixture.plant().pieces().put({8}, game::Piece::kEmpty);
  fixture.press_run();
  EXPECT_EQ(fixture.pieces(), ".OX..X...");
  EXPECT_NEAR(fixture.plant().pieces().drops().at(0).landed.y, 240, 8);
}

}  // namespace
}  // namespace ttt::test
