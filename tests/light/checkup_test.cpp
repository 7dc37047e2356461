#include "tests/light/workshop.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/pegs.hpp"

namespace ttt::test {
namespace {

using controller::Config;
using Named = std::set<std::string>;

motion::HeadSettings head_of(Config& config) { return config.mechanisms.chosen().head(); }

/// Expects the doctor to find just `faults` with the default config, and none with the one that setup then makes.
Config diagnose_and_fit(const sim::PlantSpec& spec, const Named& faults) {
  EXPECT_EQ(LightWorkshop(spec).doctor(), faults);
  LightWorkshop shop(spec);
  const Config config = shop.setup();
  EXPECT_EQ(shop.faults(), Named());
  EXPECT_EQ(LightWorkshop(spec).doctor(config), Named());
  TurnFixture fixture("X...O...X", 1, config, spec);
  EXPECT_EQ(expect_no_false_claim(fixture).message, "");
  return config;
}

TEST(LightCheckup, KeepsTheDefaultRobotsSettingsAndHitsNothing) {
  LightWorkshop shop{sim::PlantSpec()};
  Config config = shop.setup();
  Config start;
  EXPECT_EQ(head_of(config).samples, head_of(start).samples);
  EXPECT_EQ(head_of(config).lamp_ms, head_of(start).lamp_ms);
  EXPECT_EQ(head_of(config).stroke_ms, head_of(start).stroke_ms);
  EXPECT_TRUE(config.mechanisms.chosen().reads_in_passing());
  EXPECT_TRUE(shop.plant().collisions().empty());
}

TEST(LightCheckup, MeasuresTheLamp) {
  Config config = diagnose_and_fit(plant_with({.warm_up_ms = 150}), {"lamp_warm_up lamp_too_slow"});
  EXPECT_NEAR(head_of(config).lamp_ms, 150, 40);
}

TEST(LightCheckup, MeasuresTheStroke) {
  for (const double stroke_ms : {200.0, 700.0}) {
    sim::PlantSpec spec;
    spec.stroke_ms = stroke_ms;
    Config config = diagnose_and_fit(spec, stroke_ms > 400 ? Named{"stroke wrong_stroke"} : Named());
    EXPECT_NEAR(head_of(config).stroke_ms, stroke_ms, 0.12 * stroke_ms);
  }
}

TEST(LightCheckup, TakesMoreSamplesUnderFlickerAndStopsForThem) {
  const Config config = diagnose_and_fit(
      plant_with({.noise = 10, .room = 120, .flicker_fraction = 0.4, .flicker_hz = 120}), {"noise too_noisy"});
  EXPECT_FALSE(config.mechanisms.chosen().reads_in_passing());
  EXPECT_EQ(LightWorkshop(plant_with({.noise = 30})).doctor().count("noise too_noisy"), 1U);
}

TEST(LightCheckup, StopsForALateSensor) {
  const sim::PlantSpec spec = plant_with({.room = 15, .spot_mm = 20, .lag_ms = 130, .always_on = true});
  Config start;
  pegs_of(start).lamp = "always";
  EXPECT_EQ(LightWorkshop(spec).doctor(start), Named{"passing_looks passing_misreads"});
  const Config config = LightWorkshop(spec).setup(start);
  EXPECT_FALSE(config.mechanisms.chosen().reads_in_passing());
}

TEST(LightCheckup, MeasuresThePlatformAndWritesAConfigThatSimulatesItself) {
  const sim::LightSpec light{.robot = 740, .empty = 860, .visitor = 700, .platform = 800, .platform_gain = 1.4};
  const Config config = diagnose_and_fit(plant_with(light), {"platform wrong_platform_gain"});
  const sim::LightSpec simulated = rig::plant_spec(config).light;
  EXPECT_NEAR(simulated.robot, light.robot, 6);
  EXPECT_NEAR(simulated.visitor, light.visitor, 6);
  EXPECT_NEAR(simulated.empty, light.empty, 6);
  EXPECT_NEAR(simulated.platform.value(), *light.platform, 6);
  EXPECT_NEAR(simulated.platform_gain, light.platform_gain, 0.03);
  EXPECT_NEAR(simulated.noise, light.noise, 2);
}

TEST(LightCheckup, WithNoPieceToTryThePlatformAndTheStrokeStayAsTheyWere) {
  LightWorkshop shop(plant_with({.robot = 800, .visitor = 690}));
  shop.plant().pieces().clear_platform();
  Config config = shop.setup();
  EXPECT_EQ(shop.finding("pliers").verdict, Verdict::kSkipped);
  EXPECT_EQ(config.light.platform_gain, 0);
  EXPECT_EQ(head_of(config).stroke_ms, 400);
}

TEST(LightCheckup, FindsSwappedReferencesWhateverTheColours) {
  for (const sim::LightSpec& light :
       {sim::LightSpec{.robot = 800, .visitor = 690}, {.robot = 740, .empty = 860, .visitor = 700}}) {
    sim::PlantSpec spec = plant_with(light);
    std::swap(spec.robot_reference, spec.visitor_reference);
    EXPECT_EQ(LightWorkshop(spec).doctor(), Named{"references references_swapped"});
  }
}

TEST(LightCheckup, GivesUpABarePatchThatIsCovered) {
  const auto cover = [](sim::Plant& plant) { plant.pieces().add({game::Piece::kVisitor, {80, 80}}); };
  LightWorkshop shop{sim::PlantSpec()};
  cover(shop.plant());
  const Config config = shop.setup();
  EXPECT_EQ(shop.finding("contrast").verdict, Verdict::kAdjusted);
  TurnFixture fixture("X...O...X", 1, config, sim::PlantSpec());
  cover(fixture.plant());
  EXPECT_EQ(expect_no_false_claim(fixture).message, "");
}

TEST(LightCheckup, SaysWhenTheRoomsLightCouldFakeAPiece) {
  LightWorkshop dim(plant_with({.room = 15, .always_on = true}));
  EXPECT_NEAR(dim.setup().light.room_light, 15, 2);
  EXPECT_EQ(dim.finding("room_light").verdict, Verdict::kOk);

  const sim::PlantSpec spec = plant_with({.room = 60, .always_on = true});
  LightWorkshop bright(spec);
  const Config config = bright.setup();
  EXPECT_EQ(bright.faults(), Named{"room_light room_too_bright"});
  EXPECT_CONTAINS(bright.finding("room_light").message, "could fake a piece");
  EXPECT_EQ(TurnFixture("X...O...X", 1, config, spec).press_run().code.name(), "room_too_bright");
}

TEST(LightCheckup, WarnsOfARoomThatLeavesLittleToSpare) {
  const sim::PlantSpec spec = plant_with({.room = 26, .always_on = true});
  LightWorkshop shop(spec);
  const Config config = shop.setup();
  EXPECT_EQ(shop.faults(), Named());
  EXPECT_CONTAINS(shop.finding("room_light").message, "may refuse a turn now and then");

  TurnFixture fixture("X...O...X", 1, config, spec);
  fixture.plant().lighting().shadow = sim::Shadow{spec.centre(game::Cell{2}), 30, 0};
  EXPECT_EQ(fixture.press_run().code.name(), "room_too_bright");
}

TEST(LightCheckup, WarnsOfSuchARoomEvenIfTheSidesAreAlikeInAShadowToo) {
  LightWorkshop shop(plant_with({.robot = 813, .empty = 876, .visitor = 771, .room = 31, .always_on = true}));
  shop.setup();
  EXPECT_EQ(shop.faults(), Named());
  EXPECT_TRUE(shop.gave("sides_alike_in_shadow"));
  EXPECT_TRUE(shop.gave("room_too_bright"));
}

TEST(LightCheckup, WarnsOfNoiseThatLeavesLittleToSpare) {
  for (const auto& [noise, warns] : {std::pair(5.0, false), {15.5, true}}) {
    LightWorkshop shop(plant_with({.noise = noise}));
    shop.setup();
    EXPECT_EQ(shop.faults(), Named());
    EXPECT_EQ(shop.gave("unreadable"), warns) << noise;
  }
}

TEST(LightCheckup, SaysOfTooMuchNoiseHowATurnWillShowIt) {
  LightWorkshop shop(plant_with({.noise = 30}));
  shop.setup();
  EXPECT_EQ(shop.finding("noise").code.name(), "too_noisy");
  EXPECT_CONTAINS(shop.finding("noise").message, "may be unreadable");
  EXPECT_FALSE(shop.gave("unreadable"));
}

TEST(LightCheckup, DoesNotTakeNoiseForALackOfContrast) {
  for (const double visitor : {662, 718}) {
    LightWorkshop shop(plant_with({.robot = 690, .empty = 800, .visitor = visitor, .noise = 34}));
    shop.setup();
    EXPECT_EQ(shop.faults().count("contrast references_alike"), 0U) << visitor;
  }
}

TEST(LightCheckup, WritesNoRoomLightIfNobodyShadesTheSensor) {
  for (const std::optional<std::string>& answer : {std::optional<std::string>(), std::optional<std::string>("")}) {
    LightWorkshop shop(plant_with({.room = 15, .always_on = true}));
    shop.answer_shade_with(answer);
    Config start;
    pegs_of(start).lamp = "always";
    EXPECT_EQ(shop.setup(start).light.own_light, 0);
    EXPECT_EQ(shop.finding("room_light").verdict, Verdict::kSkipped);
    EXPECT_CONTAINS(shop.finding("room_light").message, "could fake a piece");
  }
}

}  // namespace
}  // namespace ttt::test
