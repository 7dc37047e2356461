#include "rig/device_choice.hpp"
#include "tests/steppers/fixture.hpp"

namespace ttt::test {
namespace {

TEST(Steppers, PlaysEachPositionWithThePieceWithin8Mm) { play_each_position(shipped_config("steppers")); }

TEST(Steppers, PlaysAWholeGameOnEachDeviceWithEachSensor) {
  for (const char* const device : {"none", "uno"}) {
    for (const char* const sensor : {"light", "camera"}) {
      controller::Config config = shipped_config("steppers", sensor);
      config.simulator.emulate = device;
      EXPECT_EQ(game_on(config, rig::plant_spec(config)), "") << device << " " << sensor;
    }
  }
}

TEST(Steppers, AreRefusedOnADeviceThatCannotTimePulses) {
  controller::Config config = shipped_config("steppers");
  config.simulator.emulate = "rcx";
  const Error error = error_from([&] { rig::require_suitable_device(config); });
  EXPECT_EQ(error.code(), "unsuited_device");
  EXPECT_CONTAINS(error.what(), "Use the device uno");
}

TEST(Steppers, HomeAgainAfterLosingStepsWithThePieceAndStillPlaceIt) {
  for (const char* const sensor : {"light", "camera"}) {
    for (const int steps : {5, 16}) {
      TurnFixture robot(kFarCell, 1, shipped_config("steppers", sensor));
      robot.while_carrying(100, [&] { robot.plant().carriage(hal::kY).ratchet()->skip(steps); });
      EXPECT_EQ(robot.press_run().message, "") << sensor << steps;
      EXPECT_LE(robot.plant().pieces().error_mm(game::Cell{9}).value_or(99), 8) << sensor << steps;
    }
  }
}

TEST(Steppers, HomeAgainAndPlayOnAfterLosingStepsOnTheWayToTheReferences) {
  for (const int steps : {4, 5, 8}) {
    TurnFixture robot(kFarCell, 1, shipped_config("steppers"));
    robot.when([&] { return robot.plant().grip_point().y > 60; },
               [&] { robot.plant().carriage(hal::kY).ratchet()->skip(steps); });
    EXPECT_EQ(robot.press_run().message, "") << steps;
    EXPECT_EQ(robot.pieces(), "X.O.X...O") << steps;
  }
}

TEST(Steppers, ReplayTurnsInWhichTheyLostSteps) {
  const Scratch files;
  const std::string log = files.path("lost.jsonl");
  for (int seed = 1; seed <= 14; ++seed) {
    const Finished turn = run_ttt({"turn", "--config", source_path("config/steppers.toml"), "--board", kFarCell,
                                   "--fault", "lost-steps", "--seed", std::to_string(seed), "--record", log});
    EXPECT_THAT(turn.out, testing::Not(testing::HasSubstr("room_too_bright"))) << seed;
  }
  const Finished replay = run_ttt({"replay", "--json", log});
  EXPECT_CONTAINS(replay.out, "\"differs\":false");
  EXPECT_THAT(replay.out, testing::Not(testing::HasSubstr("differs\":true")));
}

TEST(Mechanisms, MakeTheCallsOfTheirPlannerRevision) {
  for (const std::string name : {"steppers", "encoders", "polar"}) {
    const int revision = shipped_config(name).mechanisms.chosen().planner_revision();
    replay_sample("planner-" + name + "-" + std::to_string(revision) + ".jsonl");
  }
}

TEST(Steppers, KeepThePieceForAsLongAsACarriageIsJammedOverTheBoard) {
  keeps_the_piece_while_jammed(shipped_config("steppers"), 112);
}

TEST(Steppers, TakeNeitherThePlatformsPieceNorTheReferencesForTheFirstColumn) {
  TurnFixture robot("....O...X", 1, shipped_config("steppers"));
  // The X belt comes off as the scan ends, with the sensor over the platform.
  robot.when(
      [&] {
        return hal::seconds(robot.table().world().now()) > 45 && robot.plant().grip_point().y < 50 &&
               robot.plant().grip_point().x < 18;
      },
      [&] { robot.plant().carriage(hal::kX).set_traction(0); });
  const controller::TurnResult result = robot.press_run();
  EXPECT_CONTAINS(result.message, "not seen to reach cell 1");
  EXPECT_EQ(result.code.name(), "place_unseen");
}

TEST(Steppers, LengthenTheirPulsesOnALowBattery) {
  TurnFixture robot(kFarCell, 1, shipped_config("steppers"));
  robot.plant().set_battery(7.05);
  EXPECT_EQ(robot.press_run().message, "");
  EXPECT_EQ(robot.pieces(), "X.O.X...O");
}

TEST(Steppers, BlameTheBatteryWhenItGoesFlatOnTheWay) {
  TurnFixture robot(kFarCell, 1, shipped_config("steppers"));
  robot.while_carrying(100, [&] { robot.plant().set_battery(5.5); });
  EXPECT_EQ(robot.press_run().code.name(), "battery_flat");
  EXPECT_TRUE(robot.plant().pieces().holding());
}

TEST(Steppers, RecordATurnThatReplays) { record_and_replay(source_path("config/steppers.toml")); }

TEST(Steppers, KeepTheInvariantsInAShortSoak) { soak_briefly(source_path("config/steppers.toml")); }

}  // namespace
}  // namespace ttt::test
