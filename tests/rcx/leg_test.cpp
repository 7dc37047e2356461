// These test what the RCX's tasks overlap or put off, to save time in a leg.

#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/rcx/robot.hpp"

namespace ttt::test {
namespace {

using hal::kX;
using hal::kY;
using hal::LegEnd;
using Kind = hal::Step::Kind;
using sim::rcx::kSerialTower;

TEST(RcxLeg, StopsByItsDeadlineEvenIfTheLinkFailsAsItStarts) {
  for (const int deadline_ms : {700, 1400, 1600, 9000}) {
    RcxRobot robot;
    robot.device().connect();
    robot.plant.carriage(kX).set_traction(0);
    robot.after_running(0, [&] { robot.wire.set_cut(true); });
    int powered_ms = 0;
    robot.world.every_tick([&] { powered_ms += robot.plant.motors_stopped() ? 0 : 1; });
    hal::Leg leg = travel(3, 0);
    leg.tuning.peg_timeout_ms = 10'000;
    leg.deadline_ms = static_cast<std::uint16_t>(deadline_ms);
    EXPECT_EQ(error_from([&] { return robot.device().drive(leg); }).code(), "link_lost");
    robot.wait(10'000);
    EXPECT_GT(powered_ms, 0);
    EXPECT_LE(powered_ms, deadline_ms);
  }
}

TEST(RcxLeg, IsNotCalledDoneByABrickThatHasLostItsTasks) {
  RcxRobot robot;
  robot.device().connect();
  ASSERT_EQ(robot.device().drive(travel(1, 1)).end, LegEnd::kDone);
  robot.command("40");
  EXPECT_EQ(robot.device().drive(travel(1, 1)).end, LegEnd::kInterrupted);
}

TEST(RcxLeg, ReportsTheTimeToTheFirstPegHoweverLong) {
  for (const double speed : {150.0, 30.0, 22.0}) {
    sim::PlantSpec spec;
    spec.axes[kY].top_speed_mm_per_s = speed;
    RcxRobot robot({}, kSerialTower, spec);
    robot.device().connect();
    int outward_ms = 0;
    robot.world.every_tick([&] { outward_ms += robot.plant.power(kY) > 0 ? 1 : 0; });
    hal::Leg leg = leg_of({{Kind::kHome, {1, 0}, false, 790}});
    leg.tuning.peg_timeout_ms = 790;
    const hal::LegReport report = robot.device().drive(leg);
    EXPECT_EQ(report.end, LegEnd::kDone);
    EXPECT_NEAR(report.axes[kY].times.regain_ms, outward_ms, 10 + 0.05 * outward_ms);
    EXPECT_EQ(report.axes[kY].pressed, robot.plant.contact(kY));
    EXPECT_GT(report.axes[kX].times.longest_ms, 150);
  }
}

TEST(RcxLeg, WaitsAtTheEndStopForAsLongAsTheLongestPegTimeout) {
  RcxRobot robot;
  robot.device().connect();
  int homeward_ms = 0;
  robot.world.every_tick([&] { homeward_ms += robot.plant.power(kX) < 0 ? 1 : 0; });
  hal::Leg leg = leg_of({{Kind::kHome, {0, -1}, false, 10'000}});
  leg.tuning.peg_timeout_ms = 10'000;
  EXPECT_EQ(robot.device().drive(leg).end, LegEnd::kDone);
  EXPECT_NEAR(homeward_ms, 10'200, 200);
}

TEST(RcxLeg, TurnsRoundOnlyFromRestAndStartsNoMotorDuringTheLitReadings) {
  for (const double instruction_ms : {2.2, 3.2}) {
    RcxRobot robot({.instruction_ms = instruction_ms});
    robot.device().connect();
    std::array<bool, hal::kAxisCount> powered{};
    int starts = 0;
    int lit_since_start_ms = -1;
    robot.world.every_tick([&] {
      for (const hal::Motor axis : hal::kAxes) {
        if (std::exchange(powered[axis], robot.plant.powered(axis)) || !powered[axis]) continue;
        ++starts;
        lit_since_start_ms = 0;
        EXPECT_GT(robot.plant.carriage(axis).speed_mm_per_s() * robot.plant.power(axis), -2);
      }
      if (!robot.plant.powered(hal::kPliers)) lit_since_start_ms = -1;
      // The last reading is two instructions before the lamp goes off.
      if (lit_since_start_ms >= 0) {
        EXPECT_LT(lit_since_start_ms++, 2 * instruction_ms);
      }
    });
    const hal::Leg leg = leg_of({{Kind::kTravel, {2, 0}, true},
                                 {Kind::kTravel, {2, 0}, true},
                                 {Kind::kTravel, {0, 2}, true},
                                 {Kind::kTravel, {-2, -1}, true},
                                 {Kind::kTravel, {0, 1}},
                                 {Kind::kTravel, {0, -1}}});
    EXPECT_EQ(robot.device().drive(leg).look_count, 4);
    EXPECT_EQ(starts, 7);
  }
}

TEST(RcxLeg, NoShadowOfThreeTenthsOfASecondHidesInALook) {
  for (const double speed : {150.0, 115.0, 80.0}) {
    sim::PlantSpec spec{.light = {.noise = 0}};
    spec.axes[kX].top_speed_mm_per_s = speed;
    const hal::Leg leg = leg_of({{Kind::kTravel, {2, 0}, true}});
    int spoilt = 0;
    for (int from_ms = 250; from_ms < 1100; from_ms += 25) {
      RcxRobot robot({}, kSerialTower, spec);
      robot.device().connect();
      robot.world.every_tick([&, elapsed_ms = 0]() mutable {
        if (elapsed_ms > 0 || !robot.plant.motors_stopped()) ++elapsed_ms;
        robot.plant.lighting().room = elapsed_ms > from_ms && elapsed_ms <= from_ms + 300 ? 0 : 1;
      });
      const hal::LightReading look = robot.device().drive(leg).looks[0];
      const int error = std::abs(look.signal - 223);
      spoilt += error > 12 ? 1 : 0;
      EXPECT_LE(error, 12 + 2 * look.unrest) << speed << " mm/s, from " << from_ms << " ms";
    }
    EXPECT_GT(spoilt, 0);
  }
}

}  // namespace
}  // namespace ttt::test
