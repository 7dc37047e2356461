#include <gtest/gtest.h>

#include "tests/plant/bench.hpp"

namespace ttt::test {
namespace {

sim::Plant ratchet_plant() { return plant_of("start_mm = [100, 16]\nx.step_mm = 4"); }

/// Returns how far twenty pulses move the X carriage.
double moved_mm(sim::Plant& plant, double power, int pulse_ms, int rest_ms) {
  const double before_mm = plant.grip_point().x;
  for (int count = 0; count < 20; ++count) {
    plant.drive(hal::kX, {power});
    run(plant, pulse_ms);
    plant.drive(hal::kX, {});
    run(plant, rest_ms);
  }
  run(plant, 100);
  return std::round(plant.grip_point().x - before_mm);
}

TEST(Ratchet, MovesOneStepForEachPulseHoweverLong) {
  sim::Plant plant = ratchet_plant();
  EXPECT_EQ(moved_mm(plant, 1, 40, 30), 80);
  EXPECT_EQ(moved_mm(plant, -1, 400, 30), -80);
}

TEST(Ratchet, LosesStepsWhenThePulsesOrTheRestsAreTooShort) {
  sim::Plant plant = ratchet_plant();
  EXPECT_EQ(moved_mm(plant, 1, 20, 30), 0);
  EXPECT_EQ(moved_mm(plant, 1, 40, 10), 4);
  const double borderline_mm = moved_mm(plant, 1, 28, 30);
  EXPECT_GT(borderline_mm, 0);
  EXPECT_LT(borderline_mm, 80);
}

TEST(Ratchet, NeedsLongerPulsesOnALowBattery) {
  sim::Plant plant = ratchet_plant();
  plant.set_battery(6.5);
  EXPECT_EQ(moved_mm(plant, 1, 40, 30), 0);
  EXPECT_EQ(moved_mm(plant, 1, 80, 30), 80);
}

TEST(Ratchet, SlipsItsBeltAtAnEndStopAndCanBeMadeToSkip) {
  sim::Plant plant = ratchet_plant();
  EXPECT_EQ(moved_mm(plant, -1, 40, 30) + moved_mm(plant, -1, 40, 30), -100);
  plant.carriage(hal::kX).ratchet()->skip(3);
  EXPECT_EQ(moved_mm(plant, 1, 40, 30), 68);
}

}  // namespace
}  // namespace ttt::test
