#include "sim/plant.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <utility>

#include "hal/core/debouncer.hpp"
#include "tests/support/errors.hpp"
#include "vision/light/classify.hpp"

namespace ttt::sim {
namespace {

void run(Plant& plant, int milliseconds) {
  while (milliseconds-- > 0) plant.tick();
}

double mean_light(Plant& plant) {
  double sum = 0;
  for (int sample = 0; sample < 400; ++sample) {
    run(plant, 3);
    sum += plant.light();
  }
  return sum / 400;
}

TEST(Plant, ReachesItsTopSpeedBrakesAndCoasts) {
  for (const auto& [floating, slide_mm] : {std::pair(false, 6.0), {true, 44.0}}) {
    Plant plant({}, 1);
    plant.drive(hal::kX, {1});
    run(plant, 60);
    EXPECT_NEAR(plant.carriage(hal::kX).speed_mm_per_s(), 150 * 0.632, 5);
    EXPECT_LT(plant.battery_volts(), kFreshVolts - 0.1);
    run(plant, 540);
    EXPECT_NEAR(plant.carriage(hal::kX).speed_mm_per_s(), 150, 0.1);
    const double cut_at_mm = plant.grip_point().x;
    plant.drive(hal::kX, {0, floating});
    run(plant, 2000);
    EXPECT_NEAR(plant.grip_point().x - cut_at_mm, slide_mm, 1);
  }
}

TEST(Plant, ASwitchBouncesAndTheDebouncerCountsEachPegOnce) {
  Plant plant({.start = {0, 0}}, 1);
  hal::Debouncer debouncer;
  int changes = 0;
  int edges = 0;
  plant.drive(hal::kY, {1});
  for (int time = 0; time < 3000; ++time) {
    const bool before = plant.contact(hal::kY);
    plant.tick();
    changes += plant.contact(hal::kY) != before ? 1 : 0;
    edges += debouncer.sample(plant.contact(hal::kY), 6) ? 1 : 0;
  }
  EXPECT_EQ(edges, 18);
  EXPECT_GT(changes, 20);
  EXPECT_EQ(plant.grip_point().y, 288);
}

TEST(Plant, TheReferencesReadAsSpecifiedWithTheLampOn) {
  for (const auto& [y_mm, raw] : {std::pair(112.0, 690), {176, 800}, {240, 760}}) {
    Plant plant({.start = {16, y_mm}}, 1);
    EXPECT_GT(mean_light(plant), 960);
    plant.drive(hal::kPliers, {1});
    run(plant, 50);
    EXPECT_NEAR(mean_light(plant), raw, 1.5);
  }
}

TEST(Plant, ThePliersSnapBackFromAShortPulseAndTheLampDropsAPiece) {
  Plant plant({.start = {176, 176}}, 1);
  plant.hold_piece();
  run(plant, 1000);
  EXPECT_TRUE(plant.pieces().holding());
  plant.drive(hal::kPliers, {1});
  run(plant, 90);
  plant.drive(hal::kPliers, {});
  run(plant, 200);
  EXPECT_EQ(plant.jaws(), 0);
  EXPECT_EQ(plant.pieces().board().text(), "....O....");
}

TEST(Light, ClassifiesWithAMarginInEitherPolarityAndAnyUnit) {
  for (const double scale : {1.0, -0.01}) {
    const vision::References references{690 * scale, 800 * scale, 760 * scale};
    const auto read = [&](double value, double slack = 0) {
      return vision::classify(references, {value * scale, slack * std::abs(scale)}, {}).piece;
    };
    EXPECT_EQ(read(700), game::Piece::kRobot);
    EXPECT_EQ(read(770), game::Piece::kEmpty);
    EXPECT_EQ(read(815), game::Piece::kVisitor);
    EXPECT_FALSE(read(780) || read(725) || read(1023) || read(500) || read(770, 20));
  }
  EXPECT_EQ(test::error_from([] { vision::require_contrast({690, 761, 760}, {}); }).code(), "references_alike");
  EXPECT_FALSE(vision::has_contrast({5, 5, 5}, {}));
}

}  // namespace
}  // namespace ttt::sim
