#include <gmock/gmock.h>

#include "game/rules.hpp"
#include "rig/device_choice.hpp"
#include "tests/encoders/fixture.hpp"
#include "tests/steppers/fixture.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace ttt::test {
namespace {

TEST(Encoders, PlaysEachPositionWithThePieceWithin8Mm) { play_each_position(encoders_config(), 40); }

TEST(Encoders, PlaysAWholeGameOnEachDeviceWithEachSensor) {
  std::vector<std::string> devices = rig::suitable_emulations(encoders_config());
  devices.emplace_back("none");
  for (const std::string& device : devices) {
    for (const char* const sensor : {"light", "camera"}) {
      controller::Config config = encoders_config(sensor);
      config.simulator.emulate = device;
      TurnFixture robot(".........", 3, config);
      EXPECT_EQ(play_whole_game(robot, config), "") << device << " " << sensor;
    }
  }
}

/// The robot must block at cell 9, and the way there passes over taken cells.
constexpr const char* kFarCorner = "X.O.X....";

TEST(Encoders, KeepsThePieceWhereverOnTheWayABeltBeginsToSlip) {
  for (const char* const sensor : {"light", "camera"}) {
    for (const hal::Motor axis : hal::kAxes) {
      for (const double from_mm : {60.0, 113.0, 145.0, 177.0, 209.0}) {
        SCOPED_TRACE(testing::Message() << sensor << " " << hal::axis_name(axis) << " " << from_mm);
        TurnFixture robot(kFarCorner, 1, encoders_config(sensor));
        sim::Carriage& carriage = robot.plant().carriage(axis);
        robot.when([&] { return robot.plant().pieces().holding() && carriage.position_mm() >= from_mm; },
                   [&] { carriage.set_traction(0); });
        EXPECT_EQ(robot.press_run().code.name(), "no_end_stop");
        EXPECT_TRUE(robot.plant().pieces().holding());
        EXPECT_TRUE(robot.plant().motors_stopped());

        robot.plant().mend();
        EXPECT_EQ(robot.press_run().code.name(), "");
        EXPECT_EQ(robot.pieces(), "X.O.X...O");
      }
    }
  }
}

TEST(Encoders, DoesNotTakeThePlatformAndTheReferenceForGuideTiles) {
  const controller::Config config = encoders_config();
  TurnFixture robot("....O...X", 1, config);
  controller::TurnRequest request{.config = config, .strategy = *robot.strategy};
  request.on_phase = [&](controller::Phase phase, const controller::TurnResult& so_far) {
    if (phase != controller::Phase::kCarry) return;
    EXPECT_EQ(so_far.move, game::Cell{1});
    robot.plant().place_head({16, 48});
    robot.plant().carriage(hal::kX).set_traction(0);
  };
  EXPECT_EQ(controller::play_turn(robot.rig.hardware(), request).code.name(), "no_end_stop");
}

TEST(Encoders, HomesAgainAfterAPushOfAWholeCellAndStillPlacesThePiece) {
  for (const char* const sensor : {"light", "camera"}) {
    TurnFixture robot(kFarCorner, 1, encoders_config(sensor));
    robot.while_carrying(0, [&] { robot.plant().carriage(hal::kY).push(64); });
    const controller::TurnResult result = robot.press_run();
    EXPECT_TRUE(result.code.empty()) << sensor << result.message;
    EXPECT_EQ(robot.pieces(), "X.O.X...O") << sensor;
  }
}

TEST(Encoders, LeavesThePliersOpenOnAWeakBattery) {
  TurnFixture robot(kFarCorner, 1, encoders_config());
  robot.while_carrying(235, [&] { robot.plant().set_battery(4.5); });
  static_cast<void>(robot.press_run());
  EXPECT_EQ(robot.pieces(), "X.O.X...O");
  EXPECT_EQ(robot.plant().jaws(), 1);
}

TEST(Encoders, ReleasesNothingOnATableWithoutGuideTiles) {
  const controller::Config config = encoders_config();
  sim::PlantSpec spec = rig::plant_spec(config);
  spec.guide_tiles = false;
  TurnFixture robot(kFarCorner, 1, config, spec);
  const controller::TurnResult result = robot.press_run();
  EXPECT_EQ(result.code.name(), "place_unseen");
  EXPECT_CONTAINS(result.message, "guide tiles");
  EXPECT_TRUE(robot.plant().pieces().drops().empty());
}

TEST(Encoders, ReleasesNothingWithAWheelOfTheWrongSize) {
  const controller::Config config = encoders_config();
  sim::PlantSpec spec = rig::plant_spec(config);
  spec.axes[hal::kX].degrees_per_mm *= 1.08;
  TurnFixture robot(kFarCorner, 1, config, spec);
  EXPECT_FALSE(robot.press_run().code.empty());
  EXPECT_TRUE(robot.plant().pieces().drops().empty());
}

TEST(Encoders, RecordsATurnThatReplays) {
  const Scratch files;
  for (const std::string sensor : {"light", "camera"}) {
    const std::string log = files.path(sensor + ".jsonl");
    const Finished turn = run_ttt({"turn", "--config", source_path("config/encoders.toml"), "--sensor", sensor,
                                   "--board", kFarCorner, "--record", log});
    ASSERT_EQ(turn.status, 0) << turn.err;
    const Finished replay = run_ttt({"replay", log});
    EXPECT_EQ(replay.status, 0) << replay.out << replay.err;
    EXPECT_THAT(replay.err, testing::Not(testing::HasSubstr("warning")));
  }
}

TEST(Encoders, KeepsTheInvariantsInAShortSoak) {
  const Finished soak = run_ttt({"soak", "--config", source_path("config/encoders.toml"), "--turns", "200", "--seed",
                                 "1", "--emulate", "none", "--json"});
  EXPECT_EQ(soak.status, 0) << soak.out << soak.err;
}

}  // namespace
}  // namespace ttt::test
