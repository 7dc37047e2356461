#include "rig/device_choice.hpp"
#include "sim/plant_file.hpp"
#include "tests/steppers/fixture.hpp"

namespace ttt::test {
namespace {

sim::PlantSpec changed_arm(const std::function<void(sim::PlantSpec&)>& change) {
  sim::PlantSpec spec = rig::plant_spec(shipped_config("polar"));
  change(spec);
  return spec;
}

sim::PlantSpec other_arm() { return sim::load_plant(source_path("tests/polar/other_plant.toml")); }

TEST(PolarPlant, TurnsAnErrorOfAngleIntoOneThatGrowsWithReach) {
  const sim::PlantSpec spec = other_arm();
  for (const double reach_mm : {120.0, 400.0}) {
    sim::Plant plant(spec, 1);
    plant.place_head({-110 + reach_mm, 170});
    // This is a hundredth of a radian on the rim.
    plant.carriage(hal::kX).push(1.65);
    for (int tick = 0; tick < 50; ++tick) plant.tick();
    EXPECT_NEAR(plant.grip_point().y, 170 + reach_mm / 100, 0.01);
    EXPECT_NEAR(plant.sensor_point().y, 170 + (reach_mm + 36) / 100 + 3, 0.01);
  }
}

TEST(PolarPlant, ShowsSixteenCountsToATurnOfTheMotor) {
  sim::Plant plant(other_arm(), 1);
  plant.drive(hal::kY, {.power = -0.5});
  int changes = 0;
  for (int last = plant.encoder(hal::kY); plant.carriage(hal::kY).shaft_degrees() > -720;) {
    plant.tick();
    changes += std::exchange(last, plant.encoder(hal::kY)) != plant.encoder(hal::kY) ? 1 : 0;
  }
  EXPECT_NEAR(changes, 32, 1);
}

TEST(PolarPlant, NoticesABeamThatSweepsThroughThePieces) {
  TurnFixture robot(kFarCell, 1, shipped_config("polar"),
                    changed_arm([](sim::PlantSpec& spec) { spec.heights.arm_mm = 12; }));
  static_cast<void>(robot.press_run());
  EXPECT_THAT(robot.plant().collisions(),
              testing::Contains(testing::Field(&sim::Collision::part, sim::Collision::Part::kArm)));
}

TEST(Polar, PlaysEachPositionWithThePieceWithin8Mm) { play_each_position(shipped_config("polar")); }

TEST(Polar, PlaysAWholeGameOnEachDeviceWithEachSensor) {
  std::vector<std::string> devices = rig::suitable_emulations(shipped_config("polar"));
  ASSERT_THAT(devices, testing::IsSupersetOf({"spike", "ev3"}));
  devices.emplace_back("none");
  for (const std::string& device : devices) {
    for (const char* const sensor : {"light", "camera"}) {
      controller::Config config = shipped_config("polar", sensor);
      config.simulator.emulate = device;
      EXPECT_EQ(game_on(config, rig::plant_spec(config)), "") << device << " " << sensor;
    }
  }
}

TEST(Polar, KeepsThePieceWhicheverJointBeginsToSlip) {
  for (const char* const sensor : {"light", "camera"}) {
    for (const hal::Motor axis : hal::kAxes) {
      for (const double from_mm : {20.0, 100.0, 170.0}) {
        SCOPED_TRACE(testing::Message() << sensor << " " << hal::axis_name(axis) << " " << from_mm);
        TurnFixture robot(kFarCell, 1, shipped_config("polar", sensor));
        sim::Plant& plant = robot.plant();
        robot.when(
            [&] {
              return plant.pieces().holding() && sim::distance_mm(plant.grip_point(), plant.spec().platform) >= from_mm;
            },
            [&] { plant.carriage(axis).set_traction(0); });
        EXPECT_EQ(robot.press_run().code.name(), "no_end_stop");
        EXPECT_TRUE(plant.pieces().holding());
        EXPECT_TRUE(plant.motors_stopped());

        plant.mend();
        EXPECT_EQ(robot.press_run().code.name(), "");
        EXPECT_EQ(robot.pieces(), "X.O.X...O");
      }
    }
  }
}

TEST(Polar, ClaimsNoWrongBoardAfterATurnTooSmallToShowAtTheReferences) {
  for (const double rim_mm : {-12.0, -10.0, 10.0, 12.0}) {
    TurnFixture robot("..X.OX.XO", 1, shipped_config("polar"));
    robot.at(11'000, [&] { robot.plant().carriage(hal::kX).push(rim_mm); });
    const controller::TurnResult result = robot.press_run();
    EXPECT_TRUE(!result.code.empty() || result.reading.value().text() == "..X.OX.XO") << rim_mm;
  }
}

TEST(Polar, ClaimsNoMoveAfterAPushThatParkingWouldUndo) {
  for (const double neutral_y_mm : {16.0, 2.0}) {
    controller::Config config = shipped_config("polar");
    config.mechanisms.get<motion::polar::Machine>().layout_mm.neutral = {140, neutral_y_mm};
    TurnFixture robot("...X.....", 1, config);
    sim::Plant& plant = robot.plant();
    // The arm is knocked from cell 5 to cell 2 as its pliers begin to open.
    robot.when([&] { return plant.pieces().holding() && plant.grip_point().y > 170 && plant.powered(hal::kPliers); },
               [&] { plant.place_head({304, 112}); });
    EXPECT_FALSE(robot.press_run().code.empty()) << neutral_y_mm;
    EXPECT_EQ(robot.pieces(), ".O.X.....");
  }
}

TEST(Polar, ReleasesNothingWithGearsOfAnotherRatio) {
  for (const char* const sensor : {"light", "camera"}) {
    TurnFixture robot(kFarCell, 1, shipped_config("polar", sensor),
                      changed_arm([](sim::PlantSpec& spec) { spec.axes[hal::kX].degrees_per_mm *= 1.08; }));
    EXPECT_FALSE(robot.press_run().code.empty()) << sensor;
    EXPECT_EQ(robot.pieces(), kFarCell);
    for (const sim::Drop& drop : robot.plant().pieces().drops()) EXPECT_FALSE(drop.over) << sensor;
  }
}

TEST(Polar, RecordsATurnThatReplays) { record_and_replay(source_path("config/polar.toml")); }

TEST(Polar, KeepsTheInvariantsInAShortSoak) { soak_briefly(source_path("config/polar.toml")); }

TEST(PolarSetup, FitsAnArmWithAnotherPivotGearsAndPlaces) {
  const sim::PlantSpec spec = other_arm();
  for (Seed seed = 1; seed <= 3; ++seed) {
    SCOPED_TRACE(seed);
    const controller::Config start = shipped_config("polar", seed == 3 ? "camera" : "light");
    ASSERT_NE(game_on(start, spec), "");
    const controller::Config config = rehearse(start, spec, seed);
    const auto& arm = config.mechanisms.get<motion::polar::Machine>();
    const motion::Point to_pivot = arm.pivot() - arm.point(motion::kPlatform);
    EXPECT_NEAR(to_pivot.x_mm, -162, 4);
    EXPECT_NEAR(to_pivot.y_mm, 114, 4);
    EXPECT_NEAR(arm.home_degrees, -60, 1);
    EXPECT_NEAR(arm.least_reach_mm, 108, 5);
    EXPECT_NEAR(arm.axes[hal::kX].degrees_per_mm, 72, 1);
    EXPECT_NEAR(arm.axes[hal::kY].degrees_per_mm, 10, 0.2);
    EXPECT_TRUE(arm.axes[hal::kX].reversed && arm.axes[hal::kY].reversed);
    EXPECT_EQ(arm.axes[hal::kY].homing_power_percent, 35);
    if (config.sensor == "light") {
      EXPECT_NEAR(arm.axes[hal::kX].backlash_mm, 1.2, 22.5 / 72) << "one count is as near as the sensor can tell";
    }
    EXPECT_EQ(game_on(config, spec), "");
    EXPECT_EQ(doctors_faults(config, spec), "");
  }
}

/// Answers as the simulated builder does, except for the questions on one topic.
class CarelessBuilder final : public Person {
 public:
  CarelessBuilder(sim::World& world, std::string topic, std::string answer)
      : builder_(world, 1), topic_(std::move(topic)), answer_(std::move(answer)) {}

  void tell(const Finding& /*finding*/) override {}
  void advise(std::string_view /*words*/) override {}
  std::optional<std::string> ask(std::string_view /*question*/) override { return std::nullopt; }
  std::optional<std::string> ask_about(std::string_view topic, std::string_view question) override {
    return topic.starts_with(topic_) ? answer_ : builder_.ask_about(topic, question);
  }

 private:
  evaluation::Builder builder_;
  std::string topic_;
  std::string answer_;
};

TEST(PolarSetup, RefusesAnswersThatFitNoArmAndKeepsWhatIsNotAnswered) {
  const auto faults_with = [](const std::string& topic, const std::string& answer) {
    const controller::Config config = shipped_config("polar");
    TurnFixture robot(".........", 1, config);
    CarelessBuilder builder(robot.table().world(), topic, answer);
    Checkup checkup(builder);
    const bool fitted = controller::fit_plotter(checkup, robot.rig.hardware(), config).has_value();
    EXPECT_EQ(fitted, list_faults(checkup).empty());
    return list_faults(checkup);
  };
  EXPECT_CONTAINS(faults_with("way_to_platform", "0 0"), "arm arm_misfit");
  EXPECT_CONTAINS(faults_with("way_to_cell_7", "-20 20"), "stations arm_misfit");
  EXPECT_EQ(faults_with("way_to_", ""), "");
  EXPECT_EQ(faults_with("way_to_cell", ""), "");
  EXPECT_EQ(faults_with("way_to_platform", ""), "");
}

TEST(PolarDoctor, NamesWhatIsWrong) {
  const auto with = [](const std::function<void(sim::PlantSpec&)>& change) {
    return doctors_faults(shipped_config("polar"), changed_arm(change));
  };
  EXPECT_EQ(with([](sim::PlantSpec&) {}), "");
  EXPECT_CONTAINS(with([](sim::PlantSpec& spec) { spec.axes[hal::kX].degrees_per_mm *= 1.2; }), "x_axis.gear_ratio");
  EXPECT_CONTAINS(with([](sim::PlantSpec& spec) { spec.axes[hal::kY].reversed = true; }), "y_direction motor_reversed");
  EXPECT_CONTAINS(with([](sim::PlantSpec& spec) { spec.axes[hal::kX].belt_grip = 0; }), "x_end_stop no_end_stop");
  EXPECT_CONTAINS(with([](sim::PlantSpec& spec) { spec.arm.home_degrees += 3; }), "place_unseen");
}

TEST(PolarConfig, RefusesAnArmThatCouldNotPlay) {
  const auto refusal_of = [](const std::string& line) -> std::string {
    return error_from([&] { return controller::parse_config("mechanism = 'polar'\n" + line, "arm.toml"); }).what();
  };
  EXPECT_CONTAINS(refusal_of("y_axis.travel_mm = 230"), "arm.toml:2: The grip cannot reach cell 3");
  EXPECT_CONTAINS(refusal_of("arm.least_reach_mm = 140"), "The sensor cannot reach the robot's reference");
  EXPECT_CONTAINS(refusal_of("x_axis.travel_degrees = 70"), "would have to point at 34 degrees");
  EXPECT_CONTAINS(refusal_of("x_axis.travel_degrees = 200"), "170 is the most");
  EXPECT_CONTAINS(refusal_of("x_axis.gear_ratio = 24"), "One count of the X axis moves the grip by up to 6.0 mm");
}

}  // namespace
}  // namespace ttt::test
