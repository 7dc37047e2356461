#include "sim/plant_file.hpp"
#include "tests/steppers/fixture.hpp"

namespace ttt::test {
namespace {

TEST(SteppersSetup, FitsARobotWithOtherRatchetsRailsAndPlaces) {
  const sim::PlantSpec spec = sim::load_plant(source_path("tests/steppers/other_plant.toml"));
  for (Seed seed = 1; seed <= 3; ++seed) {
    SCOPED_TRACE(seed);
    const controller::Config start = shipped_config("steppers", seed == 3 ? "camera" : "light");
    ASSERT_NE(game_on(start, spec), "");
    const controller::Config config = rehearse(start, spec, seed);
    for (const hal::Motor axis : hal::kAxes) {
      const motion::steppers::AxisConfig& found = config.mechanisms.get<motion::steppers::Machine>().axes[axis];
      EXPECT_NEAR(found.step_mm / spec.axes[axis].step_mm, 1, 0.025);
      EXPECT_EQ(found.reversed, spec.axes[axis].reversed);
      EXPECT_EQ(found.pulse_ms > 50, axis == hal::kY);
    }
    EXPECT_EQ(game_on(config, spec), "");
    EXPECT_EQ(doctors_faults(config, spec), "");
  }
}

TEST(SteppersDoctor, NamesWhatIsWrong) {
  const controller::Config config = shipped_config("steppers");
  const auto with = [&](const std::function<void(sim::PlantSpec&)>& change) {
    sim::PlantSpec spec = rig::plant_spec(config);
    change(spec);
    return doctors_faults(config, spec);
  };
  EXPECT_EQ(with([](sim::PlantSpec&) {}), "");
  EXPECT_CONTAINS(with([](sim::PlantSpec& spec) { spec.axes[hal::kY].top_speed_mm_per_s = 80; }),
                  "y_pulses steps_lost");
  EXPECT_CONTAINS(with([](sim::PlantSpec& spec) { spec.axes[hal::kX].return_ms = 40; }), "x_pulses steps_lost");
  EXPECT_CONTAINS(with([](sim::PlantSpec& spec) { spec.axes[hal::kX].reversed = true; }), "x_direction motor_reversed");
  EXPECT_CONTAINS(with([](sim::PlantSpec& spec) { spec.axes[hal::kX].step_mm = 4.4; }), "guide_tiles place_unseen");
}

TEST(SteppersConfig, RefusesARobotTooSlowToFinishATurn) {
  const Error error =
      error_from([] { return controller::parse_config("mechanism = 'steppers'\nx_axis.pulse_ms = 400", "slow.toml"); });
  EXPECT_CONTAINS(error.what(), "slow.toml:2: The X axis would take 31 s to cross its rail");
}

}  // namespace
}  // namespace ttt::test
