// These tests show what a turn may take over from the one before it.

#include <gtest/gtest.h>

#include "tests/turn/turn_fixture.hpp"

namespace ttt::test {
namespace {

class LaterTurn : public testing::Test {
 public:
  controller::TurnResult press_run() {
    plant.pieces().lay_out(game::Board::parse("XX..O...."));
    if (!plant.pieces().holding()) plant.pieces().supply();
    world.sleep(hal::Milliseconds(1000));
    return controller::play_turn(rig.hardware(), {.config = rig.config(), .strategy = *flat, .seed = 1});
  }
  /// The next turn meets one edge on its way home and then misses a peg, which a short wait takes for the end stop.
  void strand_head() {
    plant.place_head({112, 16});
    plant.carriage(hal::kX).mend();
    world.sleep(hal::Milliseconds(50));
    plant.carriage(hal::kX).miss_next_peg();
  }

  StopFlag stop;
  rig::Rig rig{{}, 1, stop};
  sim::World& world = rig.simulated()->world();
  sim::Plant& plant = world.plant();
  std::unique_ptr<game::Strategy> flat = game::make_strategy("flat");
};

TEST_F(LaterTurn, IsQuickerThanTheFirst) {
  const double first_s = hal::seconds(press_run().time());
  EXPECT_LT(hal::seconds(press_run().time()), first_s - 0.25);
}

TEST_F(LaterTurn, AfterAStopPutsItsPieceBackOnThePlatformDespiteAMissedPeg) {
  ASSERT_EQ(press_run().status, controller::Status::kMoved);
  bool stopped = false;
  world.every_tick([&] {
    if (plant.pieces().holding() && plant.grip_point().x > 100 && !std::exchange(stopped, true)) stop.raise();
  });
  ASSERT_NE(press_run().status, controller::Status::kMoved);
  ASSERT_TRUE(plant.pieces().holding());
  stop.clear();
  strand_head();
  EXPECT_EQ(press_run().status, controller::Status::kMoved);
  EXPECT_LT(sim::distance_mm(plant.pieces().drops().at(0).landed, plant.spec().platform), 8);
}

TEST_F(LaterTurn, MisplacesNothingWhenAHandAndAMissedPegFoolItsShortWait) {
  ASSERT_EQ(press_run().status, controller::Status::kMoved);
  strand_head();
  const bool moved = press_run().status == controller::Status::kMoved;
  EXPECT_EQ(plant.pieces().board().text(), moved ? "XXO.O...." : "XX..O....");
  EXPECT_EQ(plant.pieces().drops().size(), moved ? 1U : 0U);
}

TEST_F(LaterTurn, PutsAPieceThatAHandGaveItsPliersOnThePlatformWithoutHittingIt) {
  ASSERT_EQ(press_run().status, controller::Status::kMoved);
  plant.hold_piece();
  EXPECT_EQ(press_run().status, controller::Status::kMoved);
  EXPECT_LT(sim::distance_mm(plant.pieces().drops().at(0).landed, plant.spec().platform), 8);
  EXPECT_TRUE(plant.collisions().empty());
}

TEST_F(LaterTurn, PutsSuchAPieceOnThePlatformEvenIfAPegIsMissedOnTheWayThere) {
  ASSERT_EQ(press_run().status, controller::Status::kMoved);
  plant.hold_piece();
  bool missed = false;
  world.every_tick([&] {
    if (plant.grip_point().x > 30 && !std::exchange(missed, true)) plant.carriage(hal::kX).miss_next_peg();
  });
  EXPECT_EQ(press_run().status, controller::Status::kMoved);
  EXPECT_LT(sim::distance_mm(plant.pieces().drops().at(0).landed, plant.spec().platform), 8);
}

TEST(LaterTurnByCamera, PlaysAPieceThatAHandGaveItsPliers) {
  TurnFixture fixture("X........", 1, {.sensor = "camera"});
  ASSERT_EQ(fixture.press_run().status, controller::Status::kMoved);
  fixture.plant().pieces().lay_out(game::Board::parse("XX..O...."));
  fixture.plant().pieces().supply();
  fixture.plant().hold_piece();
  EXPECT_EQ(fixture.press_run().status, controller::Status::kMoved);
  EXPECT_EQ(fixture.pieces(), "XXO.O....");
}

TEST(LaterTurnByCamera, OpensPliersThatAFailedTurnMayHaveLeftShut) {
  TurnFixture fixture("XX..O....", 1, {.sensor = "camera"});
  const auto releases = [&] { return fixture.plant().pieces().holding() && fixture.plant().power(hal::kPliers) > 0; };
  fixture.when(releases, [&] { fixture.plant().set_battery(4.4); });
  ASSERT_EQ(fixture.press_run().status, controller::Status::kFault);
  fixture.plant().mend();
  fixture.table().world().sleep(hal::Milliseconds(1000));
  ASSERT_EQ(fixture.plant().jaws(), 0);
  fixture.plant().pieces().lay_out(game::Board::parse("XX..O...."));
  fixture.plant().pieces().supply();
  EXPECT_EQ(fixture.press_run().status, controller::Status::kMoved);
}

TEST(DyingBattery, LeavesThePliersOpenAfterADrop) {
  for (const bool rolls : {true, false}) {
    for (const char* sensor : {"light", "camera"}) {
      SCOPED_TRACE(testing::Message() << sensor << (rolls ? ", rolling" : ", stepwise"));
      controller::Config config{.sensor = sensor, .simulator = {.emulate = "ev3-usb"}};
      if (!rolls) config.mechanisms.chosen().give_up_reading_in_passing();
      sim::PlantSpec spec;
      spec.stroke_ms = 480;
      TurnFixture fixture("XX..O....", 1, config, spec);
      const auto releases = [&] {
        return fixture.plant().pieces().holding() && fixture.plant().power(hal::kPliers) > 0;
      };
      fixture.when(releases, [&] { fixture.plant().set_battery(6.1); });
      fixture.press_run();
      EXPECT_EQ(fixture.pieces(), "XXO.O....");
      fixture.table().world().sleep(hal::Milliseconds(500));
      EXPECT_EQ(fixture.plant().jaws(), 1);
    }
  }
}

}  // namespace
}  // namespace ttt::test
