#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "tests/plant/bench.hpp"

namespace ttt::sim {
namespace {

using hal::kPliers;
using hal::kX;
using hal::kY;
using test::plant_of;
using test::pulse;
using test::run;

/// Returns a plant with a light that stays on and no noise, and with these further keys of the light.
Plant lit(const std::string& keys) { return plant_of("[plant.light]\nlamp = 'always'\nnoise_raw = 0\n" + keys); }

int light_at(Plant& plant, Point spot) {
  plant.place_head({spot.x - 32, spot.y});
  run(plant, 40);
  return plant.light();
}

TEST(Rail, PressesTheSwitchOverEachPegHoweverTheyAreSpaced) {
  Plant plant = plant_of(
      "start_mm = [0, 0]\n[plant.x]\npegs_mm = [10, 25, 130]\npeg_width_mm = 12\nlength_mm = 150\nbounce_ms = 0");
  std::vector<double> edges_mm;
  for (const double power : {0.5, -0.5}) {
    plant.drive(kX, {power});
    for (int time = 0; time < 3000; ++time) {
      const bool before = plant.contact(kX);
      plant.tick();
      if (plant.contact(kX) != before) edges_mm.push_back(std::round(plant.grip_point().x));
    }
    EXPECT_EQ(plant.grip_point().x, power > 0 ? 150 : 0);
  }
  EXPECT_EQ(edges_mm, (std::vector<double>{4, 16, 19, 31, 124, 136, 136, 124, 31, 19, 16, 4}));
  EXPECT_FALSE(plant.fallen());
}

TEST(Rail, FollowsItsSpeedTimeConstantsAndDirection) {
  Plant plant = plant_of(
      "start_mm = [16, 280]\n[plant.y]\nspeed_mm_per_s = 100\ndriven_ms = 140\nbraked_ms = 110\nreversed = true");
  plant.drive(kY, {1});
  run(plant, 140);
  // The battery sags by up to 6% while the motor gathers speed.
  EXPECT_NEAR(plant.carriage(kY).speed_mm_per_s(), -100 * (1 - 1 / std::numbers::e), 2.5);
  run(plant, 1500);
  EXPECT_NEAR(plant.carriage(kY).speed_mm_per_s(), -100, 0.1);
  const double cut_at_mm = plant.grip_point().y;
  pulse(plant, kY, 0, 0);
  EXPECT_NEAR(cut_at_mm - plant.grip_point().y, (100 - 6) * 0.110, 0.1);
}

TEST(Rail, BouncesForNoLongerThanItsKeySays) {
  Plant plant = plant_of("start_mm = [0, 0]\n[plant.x]\nbounce_ms = 12");
  int longest_ms = 0;
  for (int time = 0, since_edge_ms = 0, was_over = 0; time < 40'000; ++time, ++since_edge_ms) {
    plant.drive(kX, {time / 2000 % 2 == 0 ? 1.0 : -1.0});
    plant.tick();
    const int over = std::abs(std::fmod(plant.grip_point().x, 32) - 16) <= 4 ? 1 : 0;
    if (over != std::exchange(was_over, over)) since_edge_ms = 1;
    if (plant.contact(kX) != (over == 1)) longest_ms = std::max(longest_ms, since_edge_ms);
  }
  EXPECT_EQ(longest_ms, 12);
}

TEST(Rail, LosesItsBacklashAtEachTurnAndNowhereElse) {
  Plant tight = plant_of("start_mm = [150, 16]");
  Plant slack = plant_of("start_mm = [150, 16]\n[plant.x]\nbacklash_mm = 1.5");
  const auto shortfall_mm = [&](double power) {
    const double apart_mm = tight.grip_point().x - slack.grip_point().x;
    for (Plant* plant : {&tight, &slack}) pulse(*plant, kX, power, 200);
    return power * (tight.grip_point().x - slack.grip_point().x - apart_mm);
  };
  shortfall_mm(1);
  EXPECT_NEAR(shortfall_mm(1), 0, 0.01);
  EXPECT_NEAR(shortfall_mm(-1), 1.5, 0.01);
  EXPECT_NEAR(shortfall_mm(-1), 0, 0.01);
  EXPECT_NEAR(shortfall_mm(1), 1.5, 0.01);
}

TEST(Rail, DropsItsCarriageAtAnOpenEndUntilAPersonPutsItBack) {
  for (const double power : {-1.0, 1.0}) {
    Plant plant = plant_of("start_mm = [16, 144]\n[plant.y]\nend_stops = false\npegs_mm = [2, 144, 286]");
    pulse(plant, kY, power, 900);
    EXPECT_FALSE(plant.fallen());
    pulse(plant, kY, power, 300);
    plant.mend();
    pulse(plant, kY, -power, 500);
    EXPECT_TRUE(plant.fallen());
    EXPECT_EQ(plant.grip_point().y, power > 0 ? 288 : 0);
    EXPECT_FALSE(plant.contact(kY));

    plant.place_head({30, 144});
    EXPECT_TRUE(!plant.fallen() && plant.contact(kY) && !plant.contact(kX));
    pulse(plant, kY, 1, 200);
    EXPECT_GT(plant.grip_point().y, 164);
  }
}

TEST(Pliers, TakeTheirStrokeEitherWayRoundAndOpenByHand) {
  Plant plant = plant_of("start_mm = [70, 30]\nplatform_mm = [70, 30]\nstroke_ms = 600\npliers_reversed = true");
  plant.pieces().supply();
  plant.drive(kPliers, {1});
  run(plant, 300);
  EXPECT_NEAR(plant.jaws(), 0.5, 0.01);
  run(plant, 300);
  EXPECT_TRUE(plant.pieces().holding());
  plant.place_head({240, 112});
  plant.open_pliers_by_hand();
  EXPECT_EQ(plant.jaws(), 1);
  EXPECT_EQ(plant.pieces().board().text(), "..O......");
}

TEST(Optics, ReadsEachColourAndThePlatform) {
  Plant plant = lit("robot_raw = 823\nvisitor_raw = 700\nempty_raw = 660\nplatform_raw = 880\nplatform_gain = 1.5");
  EXPECT_EQ(light_at(plant, {48, 112}), 823);
  EXPECT_EQ(light_at(plant, {48, 176}), 700);
  EXPECT_EQ(light_at(plant, {48, 240}), 660);
  EXPECT_EQ(light_at(plant, {48, 48}), 880);
  plant.pieces().supply();
  EXPECT_EQ(light_at(plant, {48, 48}), 1023 - 200 * 1.5);

  Plant plain = lit("empty_raw = 850");
  EXPECT_EQ(light_at(plain, {48, 48}), 850);
}

TEST(Optics, MixesWhatLiesUnderItsSpot) {
  Plant plant = lit("robot_raw = 660\nspot_mm = 20");
  // The reference ends at 64 mm.
  EXPECT_EQ(light_at(plant, {54, 112}), 660);
  EXPECT_EQ(light_at(plant, {69, 112}), 0.25 * 660 + 0.75 * 760);
  EXPECT_EQ(light_at(plant, {74, 112}), 760);
}

TEST(Optics, FlickersAsASineOfTheRoomsLightAlone) {
  Plant plant = lit("room_raw = 100\nflicker_fraction = 0.3\nflicker_hz = 120");
  for (int time_ms = 3; time_ms < 200; time_ms += 3) {
    run(plant, 3);
    EXPECT_NEAR(plant.light(), 760 + 40 - 100 * (1 + 0.3 * std::sin(2 * std::numbers::pi * 0.120 * time_ms)), 0.51);
  }
}

TEST(Optics, HasTheNoiseOfItsKeyWhicheverReadingsAreTaken) {
  Plant plant = plant_of("[plant.light]\nnoise_raw = 9");
  Plant unread = plant;
  double squares = 0;
  for (int sample = 0; sample < 4000; ++sample) {
    run(plant, 3);
    squares += std::pow(plant.light() - 983, 2);
  }
  EXPECT_NEAR(std::sqrt(squares / 4000), 9, 0.3);
  run(unread, 12'000);
  EXPECT_EQ(unread.light(), plant.light());
}

TEST(Optics, GivesOutWhatItSawItsLagAgo) {
  for (const std::size_t lag_ms : {1U, 20U}) {
    Plant prompt = plant_of("start_mm = [16, 60]");
    Plant late = plant_of("start_mm = [16, 60]\n[plant.light]\nlag_ms = " + std::to_string(lag_ms));
    std::vector<int> seen;
    for (std::size_t time = 0; time < 1000; ++time) {
      for (Plant* plant : {&prompt, &late}) {
        plant->drive(kY, {1});
        plant->drive(kPliers, {time % 200 < 100 ? 1.0 : 0.0});
        plant->tick();
      }
      seen.push_back(prompt.light());
      if (time >= lag_ms) {
        ASSERT_EQ(late.light(), seen[time - lag_ms]) << time;
      }
    }
  }
}

TEST(Optics, TheLampWarmsUpAndAnOwnLightIgnoresThePliers) {
  Plant plant = plant_of("[plant.light]\nnoise_raw = 0\nlamp_warm_up_ms = 150");
  plant.drive(kPliers, {1});
  run(plant, 30);
  EXPECT_NEAR(plant.light(), 983 - 223 * (1 - 1 / std::numbers::e), 1.5);
  run(plant, 120);
  EXPECT_NEAR(plant.light(), 760, 2.5);
  pulse(plant, kPliers, 0, 0);
  EXPECT_EQ(plant.light(), 983);

  plant.set_own_light(true);
  Plant always = lit("");
  for (const double power : {0.0, 1.0, -1.0}) {
    for (Plant* each : {&plant, &always}) {
      each->drive(kPliers, {power});
      run(*each, 100);
      EXPECT_EQ(each->light(), 760);
    }
  }
}

}  // namespace
}  // namespace ttt::sim
