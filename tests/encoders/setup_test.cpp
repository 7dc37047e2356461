#include <gmock/gmock.h>

#include "controller/checkup/plotter.hpp"
#include "evaluation/builder.hpp"
#include "sim/plant_file.hpp"
#include "tests/encoders/fixture.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {
namespace {

std::string faults_in(const Checkup& checkup) {
  std::string words;
  for (const Finding& finding : checkup.findings()) {
    if (finding.verdict == Verdict::kFault)
      words += finding.check + " " + std::string(finding.code.name()) + ": " + finding.message + "\n";
  }
  return words;
}

std::string doctor(const controller::Config& config, const sim::PlantSpec& spec) {
  TurnFixture robot(".........", 2, config, spec);
  evaluation::Builder builder(robot.table().world(), 2);
  Checkup checkup(builder);
  controller::examine_plotter(checkup, robot.rig.hardware(), config);
  return faults_in(checkup);
}

std::string refusal_of(const std::string& text) {
  try {
    static_cast<void>(controller::parse_config(text, "robot.toml"));
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

TEST(EncodersSetup, FitsARobotWithOtherWheelsRailsAndPlaces) {
  const sim::PlantSpec spec = sim::load_plant(source_path("tests/encoders/other_plant.toml"));
  for (Seed seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    const controller::Config start = encoders_config(seed == 4 ? "camera" : "light");
    TurnFixture robot(".........", seed, start, spec);
    ASSERT_NE(play_whole_game(robot, start), "");
    robot.plant().open_pliers_by_hand();
    robot.plant().pieces().lay_out({});

    evaluation::Builder builder(robot.table().world(), seed);
    Checkup checkup(builder);
    const std::optional<controller::Config> fitted = controller::fit_plotter(checkup, robot.rig.hardware(), start);
    ASSERT_EQ(faults_in(checkup), "");
    EXPECT_LE(builder.questions(), 25);
    controller::Config config = controller::parse_config(controller::config_text(fitted.value()), "fitted");
    for (const hal::Motor axis : hal::kAxes) {
      const motion::counting::AxisConfig& found = encoders_of(config).axes[axis];
      EXPECT_NEAR(found.degrees_per_mm / spec.axes[axis].degrees_per_mm, 1, 0.025);
      EXPECT_EQ(found.reversed, spec.axes[axis].reversed);
      if (config.sensor == "light") {
        EXPECT_NEAR(found.backlash_mm, spec.axes[axis].backlash_mm, 1);
      }
    }
    EXPECT_EQ(play_whole_game(robot, config), "");
    EXPECT_EQ(doctor(config, spec), "");
  }
}

TEST(EncodersDoctor, NamesWhatIsWrong) {
  const controller::Config config = encoders_config();
  const auto with = [&](const std::function<void(sim::PlantSpec&)>& change) {
    sim::PlantSpec spec = rig::plant_spec(config);
    change(spec);
    return doctor(config, spec);
  };
  EXPECT_EQ(with([](sim::PlantSpec&) {}), "");
  EXPECT_CONTAINS(with([](sim::PlantSpec& spec) { spec.axes[hal::kY].degrees_per_mm = 7; }), "y_travel wrong_travel");
  EXPECT_CONTAINS(with([](sim::PlantSpec& spec) { spec.axes[hal::kX].reversed = true; }), "x_direction motor_reversed");
  EXPECT_CONTAINS(with([](sim::PlantSpec& spec) { spec.axes[hal::kX].belt_grip = 0; }), "x_end_stop no_end_stop");
  EXPECT_CONTAINS(with([](sim::PlantSpec& spec) { spec.guide_tiles = false; }), "guide_tiles place_unseen");
}

TEST(EncodersConfig, HasOnlyItsOwnKeysWhereverTheMechanismIsNamed) {
  controller::Config config = controller::parse_config("x_axis.degrees_per_mm = 9\nMechanism = \"Encoders\"\n", "test");
  EXPECT_EQ(encoders_of(config).axes[hal::kX].degrees_per_mm, 9);
  EXPECT_THAT(controller::config_text(config), testing::Not(testing::HasSubstr("peg_pitch_mm")));
  EXPECT_CONTAINS(refusal_of("[x_axis]\ndegrees_per_mm = 9\n"), "robot.toml:2: There is no key");
  EXPECT_CONTAINS(refusal_of("[x_axis]\ndegrees_per_mm = 9\n"), "set mechanism = \"encoders\"");
  EXPECT_CONTAINS(refusal_of("mechanism = \"encoders\"\n[x_axis]\npegs = 9\n"), "a key of the mechanism pegs");
  EXPECT_CONTAINS(refusal_of("mechanism = \"belts\"\n"), "mechanism cannot be");
}

TEST(EncodersConfig, RefusesARobotThatCouldNotSeeItsWay) {
  const std::string top = "mechanism = \"encoders\"\n";
  EXPECT_CONTAINS(refusal_of(top + "[light]\nlamp = \"pliers\"\n"), "robot.toml:3: This mechanism must see its way");
  EXPECT_EQ(refusal_of(top + "sensor = \"camera\"\n[light]\nlamp = \"pliers\"\n"), "");
  EXPECT_CONTAINS(refusal_of(top + "[layout]\nsensor_offset_mm = [16, 0]\n"), "as it follows the guide tiles");
  EXPECT_CONTAINS(refusal_of(top + "[layout]\nplatform_mm = []\n"), "is not a list of 2 numbers");
}

}  // namespace
}  // namespace ttt::test
