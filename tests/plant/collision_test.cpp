#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <set>

#include "tests/plant/bench.hpp"
#include "tests/support/paths.hpp"
#include "tests/turn/turn_fixture.hpp"

namespace ttt::sim {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;

/// Returns what hit what, without the places.
std::set<std::string> hits(const Plant& plant) {
  std::set<std::string> found;
  for (const Collision& collision : plant.collisions())
    found.insert(collision.text().substr(0, collision.text().find(',')));
  return found;
}

/// Has the controller play a whole game against a visitor who plays at random.
std::set<std::string> hits_in_game(const Heights& heights, Seed seed, const controller::Config& config = {}) {
  test::TurnFixture table(".........", seed, config, {.heights = heights});
  Pieces& pieces = table.plant().pieces();
  Random random(seed);
  while (!game::outcome(pieces.board())) {
    const game::CellSet free = pieces.board().cells(game::Piece::kEmpty);
    pieces.put(free.nth(random.below(free.size())), game::Piece::kVisitor);
    pieces.supply();
    const std::string before = table.pieces();
    const bool over = game::outcome(pieces.board()).has_value();
    table.press_run();
    EXPECT_EQ(table.pieces() == before, over) << before;
  }
  return hits(table.plant());
}

/// Drives both axes at once by chance, over a full board: first open past the platform's piece, and then with a piece.
std::set<std::string> hits_on_any_path(PlantSpec spec) {
  for (AxisSpec& axis : spec.axes) axis.end_stops = true;
  Plant plant(spec, 1);
  Random random(1);
  const auto wander = [&] {
    for (int stretch = 0; stretch < 60; ++stretch) {
      if (stretch % 3 == 0) plant.place_head(spec.platform);
      for (const hal::Motor axis : hal::kAxes) plant.drive(axis, {random.below(3) - 1.0});
      test::run(plant, random.below(1200));
    }
  };
  plant.pieces().lay_out(game::Board::parse("XOXOXOXOX"));
  plant.pieces().supply();
  wander();
  for (const hal::Motor axis : hal::kAxes) plant.drive(axis, {});
  plant.place_head(spec.platform);
  test::pulse(plant, hal::kPliers, spec.pliers_reversed ? 1.0 : -1.0, static_cast<int>(spec.stroke_ms));
  EXPECT_TRUE(plant.pieces().holding());
  wander();
  return hits(plant);
}

TEST(Collisions, ALowPlatformAndAFixedJawCollideInAGame) {
  const Heights low{.platform_mm = 16, .shut_jaws_mm = 22.4, .open_jaws_mm = 22.4, .sensor_mm = 22.4};
  EXPECT_THAT(hits_in_game(low, 1),
              IsSupersetOf({"The carried piece hit a piece on the baseplate", "A jaw hit the piece on the platform",
                            "The light sensor hit the piece on the platform"}));
}

TEST(Collisions, TheDefaultRobotHasNoneInWholeGamesEvenWithFixedWalls) {
  controller::Config classic;
  classic.procedure = "classic";
  for (Seed seed = 1; seed <= 12; ++seed) {
    EXPECT_THAT(hits_in_game({}, seed, seed % 2 == 0 ? classic : controller::Config()), IsEmpty()) << seed;
    EXPECT_THAT(hits_in_game({.walls_mm = 3.2}, seed), IsEmpty()) << seed;
  }
}

TEST(Collisions, BeginWhereTheBoxesMeetAndAreRecordedOnce) {
  Plant plant = test::plant_of("start_mm = [150, 112]\n[plant.heights]\nplatform_mm = 16");
  plant.hold_piece();
  test::pulse(plant, hal::kX, -1, 2000);
  ASSERT_EQ(plant.collisions().size(), 1U);
  // Half the carried plate and half the reference's knob lie between the two centres: 48 + 16 + 8.
  EXPECT_EQ(plant.collisions()[0].text(),
            "The carried piece hit a piece on the baseplate, with the grip point at (72, 112).");
  plant.clear_collisions();
  EXPECT_THAT(plant.collisions(), IsEmpty());
}

TEST(Collisions, EachHeightHasItsLimit) {
  struct Limit {
    double Heights::* height;
    double clear_mm;
    double colliding_mm;
    const char* hit;
  };
  // A lying piece reaches 1.7 + 14.5. On the platform, its plate reaches 19.2 + 4.9 and its knob 19.2 + 14.5.
  for (const Limit& limit :
       std::vector<Limit>{{&Heights::platform_mm, 16.3, 16.1, "The carried piece hit a piece on the baseplate"},
                          {&Heights::studs_mm, 4.6, 4.8, "The carried piece hit a piece on the baseplate"},
                          {&Heights::piece_mm, 15.9, 16.1, "The light sensor hit the piece on the platform"},
                          {&Heights::sensor_mm, 33.8, 33.6, "The light sensor hit the piece on the platform"},
                          {&Heights::open_jaws_mm, 33.8, 33.6, "A jaw hit the piece on the platform"},
                          {&Heights::shut_jaws_mm, 24.2, 22, "A jaw hit the piece on the platform"},
                          {&Heights::walls_mm, 0, 0.1, "The carried piece hit an alignment wall"}}) {
    PlantSpec spec;
    spec.heights.*limit.height = limit.clear_mm;
    EXPECT_THAT(hits_on_any_path(spec), IsEmpty()) << limit.clear_mm;
    spec.heights.*limit.height = limit.colliding_mm;
    EXPECT_THAT(hits_on_any_path(spec), ElementsAre(limit.hit)) << limit.colliding_mm;
  }
  EXPECT_THAT(hits_on_any_path({.heights = {.sensor_mm = 18}, .sensor_offset = {16, 0}}),
              IsSupersetOf({"The light sensor hit the platform", "The light sensor hit the carried piece"}));
}

TEST(Collisions, JawsThatShutAboveTheKnobCatchNothing) {
  Plant plant = test::plant_of("start_mm = [48, 48]\n[plant.heights]\nshut_jaws_mm = 34");
  plant.pieces().supply();
  test::pulse(plant, hal::kPliers, -1, 400);
  EXPECT_FALSE(plant.pieces().holding());
}

TEST(Collisions, ACarriedPieceHitsASecondOneOnThePlatform) {
  Plant plant = test::plant_of("start_mm = [120, 48]");
  plant.hold_piece();
  plant.pieces().supply();
  test::pulse(plant, hal::kX, -1, 1000);
  EXPECT_THAT(hits(plant), ::testing::Contains("The carried piece hit the piece on the platform"));
}

TEST(Collisions, TheDefaultHeightsAreClearOnAnyPathOfAnyLayout) {
  Random random(2);
  for (int build = 0; build < 40; ++build) {
    const auto anywhere = [&] { return Point{random.uniform(0, 288), random.uniform(0, 288)}; };
    const double offset_mm = (random.chance(0.5) ? 1 : -1) * random.uniform(16, 40);
    const double pitch_mm = random.uniform(48, 72);
    EXPECT_THAT(hits_on_any_path({.stroke_ms = random.uniform(200, 700),
                                  .sensor_offset = random.chance(0.5) ? Point{offset_mm, 0} : Point{0, offset_mm},
                                  .platform = anywhere(),
                                  .robot_reference = anywhere(),
                                  .visitor_reference = anywhere(),
                                  .columns_mm = {176 - pitch_mm, 176, 176 + pitch_mm}}),
                IsEmpty())
        << build;
  }
}

TEST(Collisions, TheSharedRobotsLoadAndAreClearOnAnyPath) {
  SKIP_WITHOUT(test::shared_path("robots"));
  int robots = 0;
  for (const auto& entry : std::filesystem::directory_iterator(test::shared_path("robots"))) {
    if (entry.path().extension() != ".toml") continue;
    ++robots;
    EXPECT_THAT(hits_on_any_path(load_plant(entry.path())), IsEmpty()) << entry.path();
  }
  EXPECT_GT(robots, 0);
}

}  // namespace
}  // namespace ttt::sim
