#include <gtest/gtest.h>

#include "base/error.hpp"
#include "controller/time_limited_device.hpp"
#include "tests/support/pegs.hpp"
#include "tests/turn/turn_fixture.hpp"

namespace ttt::test {
namespace {

TEST(TimeLimit, CountsTheTimeThatALinkTakesBetweenShortMoves) {
  const StopFlag never;
  sim::SimulatedRobot robot({}, "sim", 1, never);
  controller::TimeLimitedDevice device(robot.device(), robot.world());
  const auto play_until_refused = [&] {
    while (robot.world().now() < hal::Milliseconds(300'000)) {
      static_cast<void>(device.move({.deadline_ms = 1000}));
      robot.world().sleep(hal::Milliseconds(8000));
    }
  };
  EXPECT_THROW(play_until_refused(), Error);
  EXPECT_LT(robot.world().now(), hal::Milliseconds(285'000));
}

TEST(TimeLimit, ASlowRobotRefusesADoubtfulCellRatherThanRunOutOfTimeOnASecondScan) {
  controller::Config config;
  config.mechanisms.chosen().give_up_reading_in_passing();
  for (motion::pegs::AxisConfig& axis : pegs_of(config).axes) axis.speed_mm_per_s = 9;
  TurnFixture fixture(".........", 1, config);
  // Half of the sensor's spot is on this piece.
  fixture.plant().pieces().add({game::Piece::kRobot, {176 + 16, 176}});
  EXPECT_EQ(fixture.press_run().code.name(), "unreadable");
  EXPECT_LT(sim::distance_mm(fixture.plant().grip_point(), fixture.plant().spec().start), 8);
}

}  // namespace
}  // namespace ttt::test
