// These tests hold every device that counts degrees to what hal/rotation.hpp promises, and judge it on the plant.

#include <cmath>

#include "hal/record/fields.hpp"
#include "tests/devices/observed_robot.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {
namespace {

using hal::kX;
using hal::kY;
using hal::LegEnd;
using hal::Rotation;
using Work = hal::Move::Work;

struct HostDied {};

Rotation by(int x, int y, int percent = 100) {
  return {.axes = {{{x, percent}, {y, percent}}}, .then = {.settle_ms = 120, .deadline_ms = 9000}};
}

Rotation with_stroke(Rotation rotation, int percent) {
  rotation.then.work = Work::kStroke;
  rotation.then.pliers_percent = static_cast<std::int8_t>(percent);
  rotation.then.work_ms = 450;
  return rotation;
}

class RotationContract : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { build({}); }

  void build(sim::PlantSpec spec) {
    spec.light.always_on = true;
    robot_.emplace(spec, GetParam(), Seed{7});
    device().connect();
  }

  hal::Device& device() { return robot_->table.device(); }
  sim::Plant& plant() { return robot_->table.plant(); }
  double position_mm(hal::Motor axis) { return plant().carriage(axis).position_mm(); }

  hal::RotationReport run(const Rotation& rotation) {
    const hal::RotationReport report = device().rotate(rotation);
    EXPECT_TRUE(plant().motors_stopped());
    return report;
  }

  /// Runs a rotation that must arrive, and checks its report against the shafts.
  hal::RotationReport finish(const Rotation& rotation, double most_error = 5) {
    const std::array before{plant().carriage(kX).shaft_degrees(), plant().carriage(kY).shaft_degrees()};
    const hal::RotationReport report = run(rotation);
    EXPECT_EQ(report.then.end, LegEnd::kDone);
    for (const hal::Motor axis : hal::kAxes) {
      const double turned = plant().carriage(axis).shaft_degrees() - before.at(axis);
      EXPECT_NEAR(turned, rotation.axes.at(axis).degrees, most_error);
      EXPECT_NEAR(report.axes.at(axis).degrees, turned, 1.5);
    }
    return report;
  }

  /// With its belt off, a motor can run for as long as a test likes.
  Rotation endless(int deadline_ms) {
    plant().carriage(kX).set_traction(0);
    Rotation rotation = by(30'000, 0);
    rotation.then.deadline_ms = static_cast<std::uint16_t>(deadline_ms);
    return rotation;
  }

  void expect_to_work_again() {
    robot_->wait(1500);
    device().connect();
    finish(by(0, 100));
  }

  std::optional<ObservedRobot> robot_;
};

TEST_P(RotationContract, TurnsBothMotorsByTheirDegrees) {
  for (const double speed : {60, 150, 190}) {
    SCOPED_TRACE(speed);
    sim::PlantSpec spec{.start = {140, 140}};
    for (sim::AxisSpec& axis : spec.axes) axis.top_speed_mm_per_s = speed;
    build(spec);
    for (const int degrees : {3, 10, 45, 200, 700}) {
      finish(by(degrees, -degrees / 2));
      finish(by(-degrees, degrees / 2, 45));
    }
  }
}

TEST_P(RotationContract, CountsInTheMotorsOwnDirectionAndMissesWhatTheBeltLoses) {
  sim::PlantSpec spec{.start = {140, 140}};
  spec.axes[kX].reversed = true;
  build(spec);
  plant().carriage(kY).set_traction(0.5);
  const hal::RotationReport first = finish(by(600, 600));
  EXPECT_NEAR(position_mm(kX), 40, 1);
  EXPECT_NEAR(position_mm(kY), 190, 1);
  plant().carriage(kX).push(30);
  robot_->wait(300);
  const hal::RotationReport second = finish(by(0, -300));
  EXPECT_NEAR(second.axes[kX].count, first.axes[kX].count, 1);
  EXPECT_NEAR(second.axes[kY].count - first.axes[kY].count, -300, 5);
}

TEST_P(RotationContract, StallsGentlyAgainstTheStopsAndLeavesOutTheWork) {
  sim::PlantSpec spec{.start = {20, 100}};
  for (sim::AxisSpec& axis : spec.axes) axis.belt_grip = 0.7;
  build(spec);
  const hal::RotationReport report = run(with_stroke(by(-2000, -2000, 40), -100));
  EXPECT_EQ(report.then.end, LegEnd::kStalled);
  EXPECT_TRUE(report.axes[kX].stalled && report.axes[kY].stalled);
  EXPECT_NEAR(report.axes[kX].degrees, -120, 3);
  EXPECT_NEAR(report.axes[kY].degrees, -600, 3);
  EXPECT_EQ(plant().grip_point(), sim::Point());
  EXPECT_GT(plant().jaws(), 0.95);
}

TEST_P(RotationContract, SlipsAtTheStopWhenItIsStrongerThanTheBelt) {
  sim::PlantSpec spec;
  spec.axes[kX].belt_grip = 0.1;
  build(spec);
  EXPECT_GT(std::abs(run(by(-900, 0)).axes[kX].degrees), 800);
  EXPECT_EQ(position_mm(kX), 0);
}

TEST_P(RotationContract, CarriesAPieceAndLooks) {
  const auto look = [&](int x, int y) {
    Rotation rotation = by(x, y);
    rotation.then.work = Work::kLook;
    return static_cast<double>(finish(rotation).then.lit) / hal::kPartsOfCount;
  };
  EXPECT_NEAR(look(0, 96 * 6), 1023 - 690, 12);
  EXPECT_NEAR(look(0, 64 * 6), 1023 - 800, 12);
  plant().pieces().supply();
  finish(with_stroke(by(32 * 6, -128 * 6), -100));
  EXPECT_TRUE(plant().pieces().holding());
  finish(by(192 * 6, 64 * 6));
  EXPECT_EQ(device().move(with_stroke(by(0, 0), 100).then).end, LegEnd::kDone);
  EXPECT_LT(plant().pieces().error_mm({3}).value_or(99), 5);
}

TEST_P(RotationContract, EndsAtItsDeadline) {
  robot_->once_moving();
  EXPECT_EQ(run(endless(2000)).then.end, LegEnd::kDeadline);
  EXPECT_LE(robot_->powered_for_ms(), 2000);
  EXPECT_GT(robot_->powered_for_ms(), 1500);
  expect_to_work_again();
}

TEST_P(RotationContract, StopsWithinHalfASecondAndThenStartsNothing) {
  for (const int after_ms : {0, 130, 310, 910}) {
    robot_->once_moving(after_ms, [&] { robot_->stop.raise(); });
    EXPECT_EQ(run(endless(8000)).then.end, LegEnd::kStopped);
    EXPECT_LE(robot_->powered_for_ms(), after_ms + 500);
    robot_->once_moving();
    EXPECT_EQ(run(by(0, 100)).then.end, LegEnd::kStopped);
    EXPECT_FALSE(robot_->first_powered_ms);
    robot_->stop.clear();
    expect_to_work_again();
  }
}

TEST_P(RotationContract, NeverCallsARotationDoneThatARestartCutShort) {
  robot_->once_moving(400, [&] { robot_->table.restart_device(); });
  const Error error = error_from([&] { EXPECT_EQ(run(by(1500, 0)).then.end, LegEnd::kInterrupted); });
  EXPECT_TRUE(error.code() == "no_error" || error.kind() == Error::Kind::kFault) << error.what();
  expect_to_work_again();
}

TEST_P(RotationContract, FaultsWhenTheLinkIsCutAndStopsByTheDeadline) {
  robot_->once_moving(300, [&] { robot_->table.set_link_cut(true); });
  EXPECT_EQ(error_from([&] { return device().rotate(endless(3000)); }).kind(), Error::Kind::kFault);
  EXPECT_NO_THROW(device().stop());
  robot_->wait(4000);
  EXPECT_LE(robot_->powered_for_ms(), 3000);
  robot_->table.set_link_cut(false);
  expect_to_work_again();
}

TEST_P(RotationContract, ANewHostStopsWhatTheLastOneLeftRunning) {
  robot_->once_moving(100, [] { throw HostDied(); });
  EXPECT_THROW(static_cast<void>(device().rotate(endless(30'000))), HostDied);
  robot_->table.restart_host();
  device().connect();
  robot_->once_moving();
  robot_->wait(1000);
  EXPECT_FALSE(robot_->first_powered_ms);
}

INSTANTIATE_TEST_SUITE_P(Devices, RotationContract, testing::ValuesIn(device_names(hal::kCountDegrees)), test_name);

TEST(RotationRecords, KeepTheirFields) {
  using hal::record::fields_of;
  const std::string asked = R"({"x":{"degrees":-7,"power_percent":40,"coast_ms":55},)"
                            R"("y":{"degrees":900,"power_percent":90,"coast_ms":60},"stall_ms":150,"work":"look",)"
                            R"("settle_ms":80,"pliers_percent":-3,"work_ms":5,"samples":9,"deadline_ms":4000})";
  const std::string gave = R"({"end":"stalled","x":{"degrees":-6,"count":12,"stalled":false},)"
                           R"("y":{"degrees":40,"count":-70,"stalled":true},"before":1,"lit":2,"after":3})";
  EXPECT_EQ(fields_of(hal::record::read_rotation(*JsonValue::parse(asked))).text(), asked);
  EXPECT_EQ(fields_of(hal::record::read_rotation_report(*JsonValue::parse(gave))).text(), gave);
}

}  // namespace
}  // namespace ttt::test
