// These tests show what a turn may take over from the one before it.

#include <gtest/gtest.h>

#include "game/catalogue.hpp"
#include "rig/rig.hpp"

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

}  // namespace
}  // namespace ttt::test
