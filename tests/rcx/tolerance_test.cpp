// Each test changes something that the emulator simplifies, or that is not known for sure, and shows that the driver
// does not depend on it. docs/rcx.md sums them up.

#include <gtest/gtest.h>

#include <set>

#include "hal/rcx/frame.hpp"
#include "tests/rcx/robot.hpp"

namespace ttt::test {
namespace {

using namespace hal::rcx;
using sim::rcx::kSerialTower;
using sim::rcx::kUsbTower;

TEST(RcxTolerance, ATowerThatSleepsAndRepliesThatLoseTheirFirstBytes) {
  RcxRobot robot;
  robot.infrared.loses_byte_on_waking = true;
  robot.infrared.lost_header_bytes = 2;
  for (Seed seed = 0; seed < 3; ++seed) {
    robot.wait(10'000);
    robot.expect_good_turns(1, seed);
  }
}

TEST(RcxTolerance, ABrickThatTakesNoLongerBlocksThanNqcSends) {
  RcxRobot robot;
  robot.infrared.most_frame_bytes = 57;
  robot.expect_good_turns(1, 9);
}

TEST(RcxTolerance, TheTowerNeverSendsWhileTheBrickDoes) {
  for (const sim::WireSpec& tower : {kSerialTower, kUsbTower}) {
    RcxRobot robot({}, tower);
    robot.wire.set_noise(0.01);
    robot.expect_good_turns(3, 1);
    EXPECT_EQ(robot.infrared.collisions, 0);

    robot.wire.set_noise(0);
    for (const char* alive : {"10", "18"}) robot.wire.write(frame(from_hex(alive)));
    robot.wait(200);
    EXPECT_GT(robot.infrared.collisions, 0) << "a host that does not wait must be noticed";
  }
}

TEST(RcxTolerance, RepliesThatTakeUpTo80MsToBegin) {
  for (sim::WireSpec tower : {kSerialTower, kUsbTower}) {
    for (const double turnaround_ms : {0.0, 20.0, 80.0}) {
      SCOPED_TRACE(turnaround_ms);
      tower.return_ms = turnaround_ms;
      RcxRobot({}, tower).expect_good_turns(2, 2);
    }
  }
}

TEST(RcxTolerance, AMotorThatLowerPowerDoesNotSlow) { RcxRobot({.power_sensitivity = 0}).expect_good_turns(20, 3); }

TEST(RcxTolerance, BrakingWithATimeConstantOf20To50Ms) {
  for (const double braked_ms : {20.0, 50.0}) {
    SCOPED_TRACE(braked_ms);
    sim::PlantSpec spec;
    for (sim::AxisSpec& axis : spec.axes) axis.braked_ms = braked_ms;
    RcxRobot({}, kSerialTower, spec).expect_good_turns(10, 4);
  }
}

TEST(RcxTolerance, FurtherTasksThatCostNothingOrATenthEach) {
  for (const double share : {0.0, 0.1}) {
    SCOPED_TRACE(share);
    RcxRobot({.share_for_each_task = share}).expect_good_turns(10, 5);
  }
}

TEST(RcxTolerance, ATouchSensorThatIsPressedOnlyLightly) { RcxRobot({.pressed_raw = 450}).expect_good_turns(2, 6); }

TEST(RcxTolerance, AWaitLongerThanTheBricksOwnPowerDownDelay) {
  RcxRobot robot({.power_down_minutes = 15});
  robot.device().connect();
  robot.wait(16 * 60'000);
  robot.expect_good_turns(1, 7);
}

TEST(RcxTolerance, WhateverAnotherProgramLeftInVariablesMotorsAndSensors) {
  for (Seed seed = 0; seed < 5; ++seed) {
    RcxRobot robot;
    Random random(seed);
    for (int index = 0; index < kVariableCount; ++index) robot.link.set(Variable{low(index)}, random.below(65'536));
    for (const char* command : {"13 07 02 01", "e1 07", "21 07", "32 00 04", "32 01 03", "32 02 01", "42 00 60"}) {
      robot.command(command);
    }
    robot.expect_good_turns(1, seed);
  }
}

TEST(RcxTolerance, AnyFormulaForTheLightInPerCent) {
  const auto signal_in_mode = [](const char* set_mode) {
    RcxRobot robot({}, kSerialTower, {.light = {.noise = 0}});
    robot.device().connect();
    robot.command(set_mode);
    return robot.device().drive(leg_of({{hal::Step::Kind::kTravel, {0, 0}, true}})).looks[0].signal;
  };
  const int in_per_cent = signal_in_mode("42 02 80");
  EXPECT_GT(in_per_cent, 200);
  EXPECT_NEAR(signal_in_mode("42 02 20"), in_per_cent, 2);
}

TEST(RcxTolerance, TheHostWritesWholeFramesAndAsksOnlyForVariablesAndTheProgram) {
  struct Inspector : hal::Transport {
    explicit Inspector(hal::Transport& to) : inner(to) {}
    void open(const hal::LineSettings& settings) override { inner.open(settings); }
    [[nodiscard]] Kind kind() const override { return inner.kind(); }
    void write(ByteView bytes) override {
      sim::rcx::Receiver receiver;
      std::optional<hal::Bytes> request;
      for (const std::uint8_t byte : bytes) request = receiver.receive(byte);
      ASSERT_TRUE(request);
      if ((request->front() & ~kToggle) == kGetValue) sources.insert(request->at(1));
      inner.write(bytes);
    }
    [[nodiscard]] hal::Bytes read(hal::Milliseconds timeout) override { return inner.read(timeout); }

    hal::Transport& inner;
    std::set<int> sources;
  };
  RcxRobot robot;
  Inspector inspector(robot.wire);
  robot.driver.emplace(inspector, robot.world, robot.stop);
  robot.expect_good_turns(1, 8);
  for (int polls = 0; polls < 8; ++polls) EXPECT_FALSE(robot.device().run_pressed());
  EXPECT_EQ(inspector.sources, (std::set<int>{kVariable, kProgram}));
}

}  // namespace
}  // namespace ttt::test
