#include <gtest/gtest.h>

#include "tests/plant/bench.hpp"

namespace ttt::test {
namespace {

sim::Plant over_a_piece(const std::string& keys = "") {
  sim::Plant plant = plant_of("pneumatic = true\nstart_mm = [48, 48]\n" + keys);
  plant.pieces().supply();
  return plant;
}

/// Returns the whole seconds until the piece falls.
int seconds_held(sim::Plant& plant) {
  int seconds = 0;
  for (; plant.pieces().holding() && seconds < 100; ++seconds) run(plant, 1000);
  return seconds;
}

TEST(Air, BuildsTooSlowlyForTheStrokeOfOtherPliers) {
  sim::Plant plant = over_a_piece();
  pulse(plant, hal::kPliers, -1, 400);
  EXPECT_FALSE(plant.pieces().holding());
  pulse(plant, hal::kPliers, -1, 2000);
  EXPECT_TRUE(plant.pieces().holding());
}

TEST(Air, LeaksUntilThePieceSlipsOut) {
  sim::Plant sound = over_a_piece();
  sim::Plant leaky = over_a_piece("air.leak_s = 5");
  for (sim::Plant* plant : {&sound, &leaky}) pulse(*plant, hal::kPliers, -1, 2000);
  EXPECT_NEAR(seconds_held(sound), 16, 2);
  EXPECT_NEAR(seconds_held(leaky), 3, 1);
  EXPECT_FALSE(sound.pieces().drops().back().released);
}

TEST(Air, ReleasesThePieceWhenTheValveIsThrownAndLightsNoLamp) {
  sim::Plant plant = over_a_piece();
  pulse(plant, hal::kPliers, -1, 2000);
  plant.drive(hal::kPliers, {1});
  run(plant, 300);
  ASSERT_EQ(plant.pieces().drops().size(), 1U);
  EXPECT_TRUE(plant.pieces().drops().back().released);
  EXPECT_EQ(plant.lamp(), 0);
}

}  // namespace
}  // namespace ttt::test
