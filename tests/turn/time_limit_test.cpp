#include <gtest/gtest.h>

#include "base/error.hpp"
#include "controller/time_limited_device.hpp"
#include "sim/simulated_robot.hpp"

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

}  // namespace
}  // namespace ttt::test
