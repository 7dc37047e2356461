#include "rig/device_choice.hpp"
#include "sim/plant_file.hpp"
#include "tests/steppers/fixture.hpp"

namespace ttt::test {
namespace {

/// Returns a config of that mechanism with pneumatic pliers. The name "stepwise" means pegs in that gait.
controller::Config with_air(const std::string& mechanism, double hold_s = 10) {
  const bool stepwise = mechanism == "stepwise";
  controller::Config config = controller::parse_config(
      "mechanism = '" + (stepwise ? "pegs" : mechanism) + "'\npliers.kind = 'pneumatic'\npliers.stroke_ms = 2000\n" +
          "light.lamp = 'always'\nlight.own_light_raw = 223\nlight.room_light_raw = 10\nsimulator.room_light_raw = 10",
      mechanism);
  config.mechanisms.chosen().head().hold_s = hold_s;
  if (stepwise) config.mechanisms.chosen().give_up_reading_in_passing();
  return config;
}

TEST(Pneumatic, PlaysEachPositionWithThePieceWithin8Mm) { play_each_position(shipped_config("pneumatic")); }

TEST(Pneumatic, PlaysAWholeGameWithEachMechanismOnEachDevice) {
  for (const char* const mechanism : {"pegs", "stepwise", "encoders", "polar", "steppers"}) {
    controller::Config config = with_air(mechanism);
    std::vector<std::string> devices = rig::suitable_emulations(config);
    devices.emplace_back("none");
    for (const std::string& device : devices) {
      config.simulator.emulate = device;
      EXPECT_EQ(game_on(config, rig::plant_spec(config)), "") << mechanism << " " << device;
    }
  }
}

TEST(Pneumatic, PlaysAWholeGameWithTheCamera) {
  const controller::Config config = shipped_config("pneumatic", "camera");
  EXPECT_EQ(game_on(config, rig::plant_spec(config)), "");
}

TEST(Pneumatic, PumpsAgainOnAWayThatTheGripWouldNotOutlast) {
  for (const char* const mechanism : {"encoders", "polar", "steppers"}) {
    const controller::Config careful = with_air(mechanism, 2);
    const sim::PlantSpec leaky = rig::plant_spec(careful);
    TurnFixture trusting(kFarCell, 1, with_air(mechanism, 60), leaky);
    EXPECT_EQ(trusting.press_run().code.name(), "drop_failed") << mechanism;
    EXPECT_FALSE(trusting.plant().pieces().drops().at(0).released) << mechanism;

    TurnFixture pumping(kFarCell, 1, careful, leaky);
    EXPECT_EQ(pumping.press_run().message, "") << mechanism;
    EXPECT_EQ(pumping.pieces(), "X.O.X...O") << mechanism;
  }
}

TEST(Pneumatic, ClaimsNoMoveWhenTheGripFailsOnTheWay) {
  TurnFixture robot(kFarCell, 1, shipped_config("pneumatic"));
  robot.while_carrying(100, [&] { robot.plant().air()->set_leak(500); });
  const controller::TurnResult result = robot.press_run();
  EXPECT_EQ(result.code.name(), "drop_failed");
  EXPECT_CONTAINS(result.message, "check the hoses");
  EXPECT_THAT(result.message, testing::Not(testing::HasSubstr("out of the pliers")));
}

TEST(Pneumatic, AsksForThePieceToBeTakenOutOfPliersThatAFaultLeftShut) {
  for (const char* const mechanism : {"pegs", "stepwise", "encoders", "polar", "steppers"}) {
    TurnFixture robot(kFarCell, 1, with_air(mechanism));
    robot.while_carrying(100, [&] { robot.plant().carriage(hal::kY).set_traction(0); });
    EXPECT_CONTAINS(robot.press_run().message, "take any piece out of the pliers");
  }
}

TEST(Pneumatic, RecordsATurnThatReplays) {
  record_and_replay(source_path("config/pneumatic.toml"));
  const Scratch files;
  record_and_replay(files.write("pumping.toml", controller::config_text(with_air("encoders", 3))));
}

TEST(Pneumatic, KeepsTheInvariantsInAShortSoak) { soak_briefly(source_path("config/pneumatic.toml")); }

TEST(PneumaticSetup, FitsASlowPumpAndABadLeak) {
  const sim::PlantSpec spec = sim::load_plant(source_path("tests/pneumatic/other_plant.toml"));
  for (const char* const sensor : {"light", "camera"}) {
    SCOPED_TRACE(sensor);
    const controller::Config start = shipped_config("pneumatic", sensor);
    ASSERT_NE(game_on(start, spec), "");
    const controller::Config config = rehearse(start, spec, 1);
    EXPECT_EQ(game_on(config, spec), "");
    EXPECT_EQ(doctors_faults(config, spec), "");
  }
}

TEST(PneumaticDoctor, NamesALeak) {
  const controller::Config config = shipped_config("pneumatic");
  sim::PlantSpec spec = rig::plant_spec(config);
  EXPECT_EQ(doctors_faults(config, spec), "");
  spec.air.leak_s = 8;
  EXPECT_CONTAINS(doctors_faults(config, spec), "pressure air_leaks");
  spec.air.leak_s = 1.5;
  const std::string faults = doctors_faults(config, spec);
  EXPECT_CONTAINS(faults, "pliers_direction air_leaks");
  EXPECT_THAT(faults, testing::Not(testing::HasSubstr("motor_reversed")));
}

TEST(PneumaticConfig, RefusesALamp) {
  const Error error = error_from([] { return controller::parse_config("pliers.kind = 'pneumatic'", "air.toml"); });
  EXPECT_CONTAINS(error.what(), "air.toml:1: Pneumatic pliers have no lamp.");
  EXPECT_NO_THROW(static_cast<void>(controller::parse_config("sensor = 'camera'\npliers.kind = 'pneumatic'", "")));
}

}  // namespace
}  // namespace ttt::test
