#include <fmt/core.h>

#include "tests/light/workshop.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/pegs.hpp"
#include "vision/light/landmarks.hpp"
#include "vision/light/platform.hpp"

namespace ttt::test {
namespace {

using controller::Config;
using controller::Status;
using controller::TurnResult;

constexpr const char* kCorners = "X...O...X";
constexpr sim::LightSpec kBlue{.robot = 800, .visitor = 690};
constexpr sim::LightSpec kRedOnBlack{.robot = 740, .empty = 860, .visitor = 700};

Config stopping_for_looks() {
  Config config;
  config.mechanisms.chosen().give_up_reading_in_passing();
  return config;
}

void expect_a_move(const Config& config, const sim::PlantSpec& spec, Seed seed) {
  TurnFixture fixture(kCorners, seed, config, spec);
  const TurnResult result = expect_no_false_claim(fixture);
  EXPECT_EQ(result.status, Status::kMoved) << "seed " << seed << ": " << result.message;
}

TEST(Light, TellsTwoClosePiecesApartOnABlackBaseplateWithoutScanningTwice) {
  for (Seed seed = 1; seed <= 20; ++seed) {
    TurnFixture fixture(kCorners, seed, {.simulator = {.robot_raw = 700, .visitor_raw = 740, .empty_raw = 860}});
    const TurnResult result = expect_no_false_claim(fixture);
    EXPECT_EQ(result.status, Status::kMoved) << seed;
    EXPECT_LT(hal::seconds(result.time()), 23) << seed;
  }
}

TEST(Light, PlaysBlueAndRedOnBlackWithNothingMeasured) {
  for (const sim::LightSpec& light : {kBlue, kRedOnBlack}) {
    for (Seed seed = 1; seed <= 15; ++seed) expect_a_move({}, plant_with(light), seed);
    TurnFixture fixture(kCorners, 1, {}, plant_with(light));
    fixture.plant().pieces().clear_platform();
    EXPECT_EQ(fixture.press_run().code.name(), "no_piece");
  }
}

TEST(Light, PlaysTheColoursInEveryOrderWithAnyPlatform) {
  std::array<double, 3> raws{700, 740, 800};
  double gain = 1;
  do {
    SCOPED_TRACE(fmt::format("{} {} {}", raws[0], raws[1], raws[2]));
    const sim::PlantSpec spec =
        plant_with({.robot = raws[0], .empty = raws[1], .visitor = raws[2], .platform = 860, .platform_gain = gain});
    const Config config = LightWorkshop(spec).setup();
    expect_a_move(config, spec, 1);
    for (const bool visitors : {false, true}) {
      TurnFixture fixture(kCorners, 1, config, spec);
      fixture.plant().pieces().clear_platform();
      if (visitors) fixture.plant().pieces().supply(game::Piece::kVisitor);
      EXPECT_EQ(fixture.press_run().code.name(), "no_piece");
    }
    gain += 0.1;
  } while (std::ranges::next_permutation(raws).found);
}

TEST(Light, TriesAPlatformWhosePieceLooksLikeNoneAndSaysSoIfItWasEmpty) {
  const sim::PlantSpec spec = plant_with({.robot = 800, .visitor = 690, .platform_gain = 1.18});
  const Config config = LightWorkshop(spec).setup();
  expect_a_move(config, spec, 1);
  TurnFixture fixture(kCorners, 1, config, spec);
  fixture.plant().pieces().clear_platform();
  const TurnResult result = fixture.press_run();
  EXPECT_EQ(result.code.name(), "drop_failed");
  EXPECT_CONTAINS(result.message, "no robot's piece on the platform");
}

TEST(Light, ConfirmsADarkPieceWhoseSidesAWideSpotCannotTellFromAShadow) {
  const sim::PlantSpec spec =
      plant_with({.robot = 865, .empty = 825, .visitor = 676, .room = 25, .spot_mm = 20, .always_on = true});
  Config start = stopping_for_looks();
  pegs_of(start).lamp = "always";
  const Config config = LightWorkshop(spec).setup(start);
  for (Seed seed = 1; seed <= 10; ++seed) expect_a_move(config, spec, seed);

  TurnFixture fixture(kCorners, 1, config, spec);
  fixture.while_carrying(60, [&] {
    fixture.plant().lose_piece();
    fixture.plant().lighting().shadow = sim::Shadow{spec.centre(game::Cell{2}), 30, 0};
  });
  EXPECT_EQ(expect_no_false_claim(fixture).status, Status::kFault);
}

TEST(Light, NoiseDoesNotHideAPieceOnAPlatformThatReadsNearlyLikeIt) {
  const vision::References references{.robot = 134, .visitor = 265, .empty = 206};
  const vision::LightRules rules{.least_contrast = 15, .platform_gain = 1.367, .bare_platform_gain = 1.017};
  EXPECT_TRUE(vision::is_raised_robot_piece(references, {197}, rules));
  EXPECT_FALSE(vision::is_raised_robot_piece(references, {209}, rules));
}

TEST(Light, RefusesPiecesThatHaveFadedToWithinTheNoiseThatSetupMeasured) {
  sim::LightSpec light{.robot = 870, .empty = 670, .visitor = 780, .noise = 9};
  const Config config = LightWorkshop(plant_with(light)).setup();
  EXPECT_GT(config.light.least_gap, 20);
  expect_a_move(config, plant_with(light), 1);
  light.robot = 690;
  light.noise = 0;
  light.visitor = 740;
  EXPECT_EQ(TurnFixture(kCorners, 1, config, plant_with(light)).press_run().code.name(), "references_alike");
}

TEST(Light, ASensorThatFadesAtAnyMomentNeverGivesAWrongBoard) {
  // In each of these, a fade of a tenth or a fifth turns one thing into another exactly.
  for (const sim::LightSpec& light : {sim::LightSpec{.robot = 660, .empty = 880, .visitor = 700},
                                      sim::LightSpec{.robot = 660, .empty = 700, .visitor = 800}}) {
    for (int time_ms = 1200; time_ms < 9000; time_ms += 150) {
      for (const double gain : {0.8, 0.89}) {
        SCOPED_TRACE(fmt::format("{} at {} ms on {}", gain, time_ms, light.empty));
        TurnFixture fixture("X...O....", static_cast<Seed>(time_ms), {}, plant_with(light));
        fixture.at(time_ms, [&] { fixture.plant().lighting().gain = gain; });
        expect_no_false_claim(fixture);
      }
    }
  }
}

TEST(Light, AFadeOrADeadLampDoesNotPassForADarkPiece) {
  for (const Config& config : {Config(), stopping_for_looks()}) {
    for (const double gain : {0.85, 0.0}) {
      TurnFixture fixture(kCorners, 1, config, plant_with(kBlue));
      fixture.while_carrying(70, [&] {
        fixture.plant().lose_piece();
        fixture.plant().lighting().gain = gain;
      });
      EXPECT_EQ(expect_no_false_claim(fixture).status, Status::kFault);
    }
  }
}

TEST(Light, TwoLooksNeverConfirmAPieceThatFellShortOfItsCell) {
  for (const double spot_mm : {6.0, 20.0}) {
    for (int y_mm = 205; y_mm < 238; ++y_mm) {
      TurnFixture fixture("..X.OX...", static_cast<Seed>(y_mm), stopping_for_looks(), plant_with({.spot_mm = spot_mm}));
      fixture.while_carrying(y_mm, [&] { fixture.plant().lose_piece(); });
      expect_no_false_claim(fixture);
    }
  }
}

TEST(Light, WithAnOwnLightNoShadowOrFlashGivesAWrongBoard) {
  // A shadow makes a visitor's piece read as the robot's here, and a flash does the reverse.
  const sim::PlantSpec spec = plant_with({.robot = 700, .empty = 860, .visitor = 670, .room = 25, .always_on = true});
  const Config config = LightWorkshop(spec).setup();
  for (int time_ms = 1000; time_ms < 24'000; time_ms += 500) {
    for (const double room : {0.2, 1.8}) {
      SCOPED_TRACE(fmt::format("{} at {} ms", room, time_ms));
      TurnFixture fixture(kCorners, 1, config, spec);
      fixture.at(time_ms, [&] { fixture.plant().lighting().room = room; });
      fixture.at(time_ms + 700, [&] { fixture.plant().lighting().room = 1; });
      EXPECT_EQ(expect_no_false_claim(fixture).status, Status::kMoved);
    }
  }
  // With the shadow on cell 3, the robot would seem to have won.
  TurnFixture fixture("OOXXX....", 1, config, spec);
  fixture.plant().lighting().shadow = sim::Shadow{spec.centre({3}), 30, 0.2};
  EXPECT_EQ(expect_no_false_claim(fixture).status, Status::kRefused);
}

TEST(Light, AShadowThatComesAndGoesWithinOneLongLookFakesNoPiece) {
  const sim::PlantSpec spec = plant_with({.room = 55, .warm_up_ms = 100});
  Config config = stopping_for_looks();
  config.mechanisms.chosen().head().lamp_ms = 110;
  config.mechanisms.chosen().head().samples = 40;
  TurnFixture fixture("X...O....", 1, config, spec);
  sim::Plant& plant = fixture.plant();
  int shaded_ms = 0;
  fixture.table().world().every_tick([&] {
    const bool lit_over_cell = sim::distance_mm(plant.sensor_point(), spec.centre({8})) < 4 && plant.lamp() > 0;
    if (shaded_ms > 0 || lit_over_cell) plant.lighting().room = ++shaded_ms <= 300 ? 0.2 : 1;
  });
  EXPECT_EQ(expect_no_false_claim(fixture).status, Status::kMoved);
}

TEST(Light, ABoardThatAShadowCouldHaveFakedIsRefusedWithTheCodeThatSetupGave) {
  const sim::PlantSpec spec = plant_with({.robot = 700, .empty = 860, .visitor = 670, .room = 25, .always_on = true});
  LightWorkshop shop(spec);
  const Config config = shop.setup();
  EXPECT_EQ(shop.finding("room_light").verdict, Verdict::kOk);
  EXPECT_EQ(shop.finding("room_light").code.name(), "sides_alike_in_shadow");
  EXPECT_EQ(TurnFixture("OOOXX....", 1, config, spec).press_run().code.name(), "sides_alike_in_shadow");
  EXPECT_EQ(TurnFixture("OOOXX.X..", 1, config, spec).press_run().status, Status::kOver);
}

TEST(Light, AWideSpotAndARulersErrorStillShowAGoodDrop) {
  sim::PlantSpec spec = plant_with({.spot_mm = 20});
  spec.sensor_offset = {27.5, -4.5};
  for (Seed seed = 1; seed <= 10; ++seed) expect_a_move(stopping_for_looks(), spec, seed);
}

TEST(Light, WithAnOwnLightAShadowThatStaysIsNoDarkPiece) {
  const sim::PlantSpec spec = plant_with({.robot = 800, .visitor = 690, .room = 28, .always_on = true});
  const Config config = LightWorkshop(spec).setup();
  for (Seed seed = 1; seed <= 5; ++seed) {
    TurnFixture scanned("X........", seed, config, spec);
    scanned.plant().lighting().shadow = sim::Shadow{spec.centre({9}), 30, 0};
    expect_no_false_claim(scanned);

    TurnFixture dropped("X........", seed, config, spec);
    dropped.while_carrying(70, [&] {
      dropped.plant().lose_piece();
      dropped.plant().lighting().shadow = sim::Shadow{spec.centre({5}), 30, 0};
    });
    EXPECT_EQ(expect_no_false_claim(dropped).code.name(), "drop_failed");
  }
}

TEST(Light, WithoutEndStopsAHeadThatIsMovedUnnoticedAsksToBePushedBack) {
  sim::PlantSpec spec;
  for (sim::AxisSpec& axis : spec.axes) axis.end_stops = false;
  const Config config = LightWorkshop(spec).setup();
  expect_a_move(config, spec, 1);

  // Lifted by a whole peg, the head leaves its switch as it was.
  const auto lift = [](TurnFixture& fixture) {
    fixture.plant().place_head({fixture.plant().grip_point().x + 32, fixture.plant().grip_point().y});
  };
  const auto at_rest_over = [](TurnFixture& fixture, sim::Point point, sim::Point wanted) {
    return sim::distance_mm(point, wanted) < 3 && fixture.plant().motors_stopped();
  };
  TurnFixture at_start(kCorners, 1, config, spec);
  TurnFixture in_scan(kCorners, 1, config, spec);
  TurnFixture at_drop("X........", 1, config, spec);
  lift(at_start);
  in_scan.when([&] { return at_rest_over(in_scan, in_scan.plant().sensor_point(), spec.centre({5})); },
               [&] { lift(in_scan); });
  at_drop.when(
      [&] {
        return at_drop.plant().pieces().holding() &&
               at_rest_over(at_drop, at_drop.plant().grip_point(), spec.centre({5}));
      },
      [&] { lift(at_drop); });
  for (TurnFixture* fixture : {&at_start, &in_scan, &at_drop}) {
    const TurnResult result = expect_no_false_claim(*fixture);
    EXPECT_EQ(result.code.name(), "not_at_neutral");
    EXPECT_CONTAINS(result.message, "Push the head back to its neutral place");
    EXPECT_TRUE(fixture->plant().motors_stopped());
  }
}

TEST(Light, NoiseOnAFaintLandmarkIsNoLostHeadWhileThePlainOneHolds) {
  const vision::LightRules rules = Config().light;
  EXPECT_TRUE(vision::stand_out_alike({133, 227, 257}, {132, 216, 258}, rules));
  EXPECT_FALSE(vision::stand_out_alike({133, 227, 257}, {132, 250, 258}, rules));
  EXPECT_FALSE(vision::stand_out_alike({133, 227, 257}, {185, 227, 257}, rules));
  EXPECT_FALSE(vision::stand_out_alike({290, 227, 257}, {290, 216, 258}, rules));
}

TEST(Light, AFaintLandmarkMayStandOutMoreThanItsGrazedReferenceButNotLikeTheOtherSide) {
  const vision::LightRules rules = Config().light;
  EXPECT_TRUE(vision::stand_out_alike({178, 284, 134}, {197, 283, 127}, rules));
  EXPECT_FALSE(vision::stand_out_alike({178, 284, 134}, {250, 283, 134}, rules));
  EXPECT_FALSE(vision::stand_out_alike({178, 284, 134}, {150, 283, 134}, rules));
}

TEST(Light, OnlyTheFainterLandmarkMayStandOutMoreThanItsGrazedReference) {
  const vision::LightRules rules{.least_contrast = 15};
  EXPECT_TRUE(vision::stand_out_alike({215, 312, 279}, {217, 328, 275}, rules));
  EXPECT_FALSE(vision::stand_out_alike({215, 312, 279}, {185, 312, 279}, rules));
}

TEST(Light, ASlowLampIsNamedAndAFlashingRoomIsNotTakenForOne) {
  for (Seed seed = 1; seed <= 10; ++seed) {
    const TurnResult slow = TurnFixture(kCorners, seed, {}, plant_with({.warm_up_ms = 150})).press_run();
    EXPECT_EQ(slow.code.name(), "lamp_too_slow") << seed;
    EXPECT_CONTAINS(slow.message, "light.lamp_warm_up_ms");

    TurnFixture flashing(kCorners, seed);
    flashing.table().world().every_tick([&, random = Random(seed)]() mutable {
      if (random.chance(0.02)) flashing.plant().lighting().room = random.uniform(0, 5);
    });
    EXPECT_NE(flashing.press_run().code.name(), "lamp_too_slow") << seed;
  }
}

TEST(Light, ATurnThatWouldTakeOverFiveMinutesIsGivenUp) {
  Config config;
  for (motion::pegs::AxisConfig& axis : pegs_of(config).axes) axis.speed_mm_per_s = 8;
  pegs_of(config).peg_timeout_ms = 10'000;
  config.procedure = "classic";
  config.simulator = {.robot_raw = 700, .visitor_raw = 740, .empty_raw = 860};
  TurnFixture fixture(kCorners, 1, config);
  const TurnResult result = fixture.press_run();
  EXPECT_EQ(result.code.name(), "out_of_time");
  EXPECT_LE(hal::seconds(fixture.table().world().now()), 300);
  EXPECT_TRUE(fixture.plant().motors_stopped());
}

}  // namespace
}  // namespace ttt::test
