// These tests hold every device to what hal/device.hpp and hal/core/leg.hpp promise, and judge it on the plant.

#include <cmath>

#include "tests/devices/observed_robot.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {
namespace {

using hal::kX;
using hal::kY;
using hal::LegEnd;
using hal::Step;
using Kind = Step::Kind;

constexpr double kPegTimeMs = 1000.0 * 32 / 150;
/// A carriage brakes at a peg's leading edge, and must come to rest close enough for a good drop.
constexpr double kAtPegMm = 8;

Step step(Kind kind, int x, int y, int time_ms) {
  return {kind, {static_cast<std::int8_t>(x), static_cast<std::int8_t>(y)}, false, static_cast<std::uint16_t>(time_ms)};
}
Step home(int x, int y) { return step(Kind::kHome, x, y, 600); }
Step travel(int x, int y) { return step(Kind::kTravel, x, y, 0); }
Step open_pliers() { return step(Kind::kOpen, 0, 0, 400); }
Step close_pliers() { return step(Kind::kClose, 0, 0, 400); }
Step pause_for(int time_ms) { return step(Kind::kWait, 0, 0, time_ms); }
Step look_after(int x, int y) {
  Step looking = travel(x, y);
  looking.look = true;
  return looking;
}

struct HostDied {};

class Contract : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { build({}); }

  void build(const sim::PlantSpec& spec) {
    robot_.emplace(spec, GetParam(), Seed{5});
    status_ = device().connect();
  }

  hal::Device& device() { return robot_->table.device(); }
  sim::Plant& plant() { return robot_->table.plant(); }

  /// Runs a leg from where the last one ended.
  hal::LegReport drive(const std::vector<Step>& steps) {
    hal::Leg leg = next_;
    for (const Step& each : steps) leg.steps[leg.step_count++] = each;
    const hal::LegReport report = device().drive(leg);
    EXPECT_TRUE(plant().motors_stopped());
    for (const hal::Motor axis : hal::kAxes) next_.slid[axis] = report.axes[axis].slid;
    return report;
  }

  hal::LegReport finish(const std::vector<Step>& steps) {
    const hal::LegReport report = drive(steps);
    EXPECT_EQ(report.end, LegEnd::kDone);
    return report;
  }

  void expect_at(int x, int y) {
    robot_->wait(300);
    EXPECT_NEAR(plant().grip_point().x, 16 + 32 * x, kAtPegMm);
    EXPECT_NEAR(plant().grip_point().y, 16 + 32 * y, kAtPegMm);
  }

  /// Makes the next leg one that only its deadline, or a stop, can end.
  void jam_unnoticed(int deadline_ms) {
    plant().carriage(kX).set_traction(0);
    next_.tuning.peg_timeout_ms = 10'000;
    next_.deadline_ms = static_cast<std::uint16_t>(deadline_ms);
  }

  void expect_to_work_again() {
    plant().mend();
    next_ = usual_leg();
    robot_->wait(300);
    device().connect();
    finish({home(2, 1)});
    expect_at(2, 1);
  }

  /// Polls as the exhibition does, for long enough to see a whole press.
  int presses_seen() {
    int presses = 0;
    for (int polls = 0; polls < 10; ++polls) {
      robot_->wait(100);
      presses += device().run_pressed() ? 1 : 0;
    }
    return presses;
  }

  static hal::Leg usual_leg() {
    hal::Leg leg;
    leg.deadline_ms = 15'000;
    return leg;
  }

  std::optional<ObservedRobot> robot_;
  hal::DeviceStatus status_;
  hal::Leg next_ = usual_leg();
};

TEST_P(Contract, ConnectsWithoutMovingAndTellsItsLimits) {
  EXPECT_FALSE(status_.description.empty());
  EXPECT_GE(status_.most_steps, 4);
  EXPECT_GE(status_.most_looks, 1);
  EXPECT_NEAR(status_.battery_volts.value_or(sim::kFreshVolts), sim::kFreshVolts, 0.3);
  EXPECT_FALSE(robot_->first_powered_ms);

  const int before_ms = robot_->now_ms();
  device().connect();
  EXPECT_LT(robot_->now_ms() - before_ms, 2000);
}

TEST_P(Contract, NamesAFlatBatteryIfItCanMeasureOne) {
  if (!status_.battery_volts) GTEST_SKIP() << "it cannot";
  plant().set_battery(6.4);  // Any lower, and an RCX switches itself off.
  robot_->wait(100);
  EXPECT_EQ(error_from([&] { return device().connect(); }).code(), "battery_flat");
}

TEST_P(Contract, HomesFromAnywhere) {
  for (const sim::Point start : {sim::Point{0, 288}, {150, 33}, {272, 16}}) {
    build({.start = start});
    finish({home(1, 2)});
    expect_at(1, 2);
  }
}

TEST_P(Contract, HomesOneAxisAlone) {
  finish({travel(3, 4)});
  const double y_mm = plant().grip_point().y;
  finish({home(0, -1)});
  expect_at(0, 4);
  EXPECT_NEAR(plant().grip_point().y, y_mm, 0.5);
}

TEST_P(Contract, CountsTheEdgesToTheEndStops) {
  finish({travel(5, 2)});
  const hal::LegReport report = finish({travel(-1, 1), home(0, 0)});
  EXPECT_EQ(report.axes[kX].homing_edges, 2 * 4 + 1);
  EXPECT_EQ(report.axes[kY].homing_edges, 2 * 3 + 1);
}

TEST_P(Contract, TravelsAnyWayAndReportsWhereItRests) {
  Random random(Seed{3});
  std::array<int, 2> at{0, 0};
  for (int legs = 0; legs < 12; ++legs) {
    std::vector<Step> steps;
    for (int count = 1 + random.below(4); count > 0; --count) {
      const std::array<int, 2> to{random.below(9), random.below(9)};
      steps.push_back(travel(to[0] - at[0], to[1] - at[1]));
      at = to;
    }
    const hal::LegReport report = finish(steps);
    expect_at(at[0], at[1]);
    for (const hal::Motor axis : hal::kAxes) {
      const double off_mm = plant().carriage(axis).position_mm() - (16 + 32 * at[axis]);
      EXPECT_EQ(report.axes[axis].pressed, plant().contact(axis));
      EXPECT_EQ(report.axes[axis].slid, plant().contact(axis) ? 0 : std::copysign(1, off_mm));
    }
  }
}

TEST_P(Contract, CountsPegsWithASwitchThatBouncesFor12Ms) {
  sim::PlantSpec spec;
  for (sim::AxisSpec& axis : spec.axes) axis.bounce_ms = 12;
  build(spec);
  next_.tuning.debounce_ms = 13;
  next_.deadline_ms = 30'000;
  for (int legs = 0; legs < 12 && !HasFailure(); ++legs) {
    const hal::LegReport report = finish({travel(7, 7), travel(-6, -6), travel(6, 6), home(0, 0)});
    for (const hal::Motor axis : hal::kAxes) EXPECT_EQ(report.axes[axis].homing_edges, 2 * 7 + 1);
  }
}

TEST_P(Contract, TimesThePegs) {
  const hal::LegReport report = finish({travel(7, 0)});
  EXPECT_NEAR(report.axes[kX].times.shortest_ms, kPegTimeMs, 0.25 * kPegTimeMs);
  EXPECT_NEAR(report.axes[kX].times.longest_ms, kPegTimeMs, 0.35 * kPegTimeMs);
  EXPECT_EQ(report.axes[kY].times.longest_ms, 0);
}

TEST_P(Contract, AMissedPegShowsInTheTimes) {
  robot_->once_moving(350, [&] { plant().carriage(kY).miss_next_peg(); });
  EXPECT_GT(finish({travel(0, 6)}).axes[kY].times.longest_ms, 1.6 * kPegTimeMs);
}

TEST_P(Contract, FollowsTheTuningOfEachLeg) {
  sim::PlantSpec spec;
  spec.axes[kY].reversed = true;
  spec.pliers_reversed = true;
  build(spec);
  next_.tuning.reversed[kY] = next_.tuning.reversed[hal::kPliers] = true;
  finish({travel(2, 3), close_pliers()});
  expect_at(2, 3);
  EXPECT_LT(plant().jaws(), 0.05);

  next_.tuning.power_percent[kX] = 50;
  EXPECT_GT(finish({travel(4, 0)}).axes[kX].times.shortest_ms, 1.3 * kPegTimeMs);
  expect_at(6, 3);
}

TEST_P(Contract, CarriesAPieceAndDropsItAtRest) {
  plant().pieces().supply();
  finish({travel(1, 1), close_pliers(), travel(4, 4)});
  EXPECT_TRUE(plant().pieces().holding());
  finish({travel(2, -2), open_pliers(), travel(-2, 0)});
  EXPECT_EQ(plant().pieces().board().text(), "..O......");
  EXPECT_LT(plant().pieces().error_mm({3}).value_or(99), 8);
  EXPECT_GT(plant().jaws(), 0.95);
}

TEST_P(Contract, Waits) {
  robot_->once_moving();
  finish({travel(1, 0), pause_for(1500), travel(1, 0)});
  EXPECT_GT(robot_->powered_for_ms(), 1500 + 2 * kPegTimeMs);
  EXPECT_LT(robot_->powered_for_ms(), 3500);
}

TEST_P(Contract, LooksTellTheReferencesApartInAnyRoomLight) {
  const auto look = [&](int y) {
    const hal::LegReport report = finish({look_after(0, y)});
    EXPECT_EQ(report.look_count, 1);
    EXPECT_LT(report.looks[0].unrest, 20);
    return report.looks[0].signal;
  };
  const int white = look(3);
  const int blue = look(2);
  const int grey = look(2);
  EXPECT_GT(white, grey + 35);
  EXPECT_GT(grey, blue + 15);
  plant().lighting().room = 4;
  EXPECT_NEAR(look(0), grey, 15);
}

TEST_P(Contract, TakesItsLargestLegAndKeepsTheLooksInOrder) {
  const int steps = std::min<int>(status_.most_steps, hal::kMostSteps);
  const int looks = std::min({status_.most_looks, steps, int{hal::kMostLooks}});
  finish({travel(0, 5)});
  std::vector<Step> leg;  // It goes to and fro between the white reference and the blue one.
  for (int index = 0; index < steps; ++index) {
    const int pegs = index % 2 == 0 ? -2 : 2;
    leg.push_back(index < looks ? look_after(0, pegs) : travel(0, pegs));
  }
  next_.deadline_ms = 40'000;
  const hal::LegReport report = finish(leg);
  expect_at(0, steps % 2 == 0 ? 5 : 3);
  ASSERT_EQ(report.look_count, looks);
  for (int index = 0; index < looks; ++index) EXPECT_EQ(report.looks[index].signal > 235, index % 2 == 0) << index;
}

TEST_P(Contract, ReportsWhichAxisStalled) {
  for (const hal::Motor axis : hal::kAxes) {
    robot_->once_moving(300, [&] { plant().carriage(axis).set_traction(0); });
    const hal::LegReport report = drive({travel(5, 5), close_pliers()});
    EXPECT_EQ(report.end, LegEnd::kStalled);
    EXPECT_EQ(report.axis, axis);
    EXPECT_LT(robot_->powered_for_ms(), 3000);
    EXPECT_GT(plant().jaws(), 0.95);
    expect_to_work_again();
  }
}

TEST_P(Contract, RefusesToTravelAfterAPush) {
  plant().carriage(kY).push(16);
  robot_->wait(500);
  const hal::LegReport report = drive({travel(2, 2)});
  EXPECT_EQ(report.end, LegEnd::kPushed);
  EXPECT_EQ(report.axis, kY);
  expect_to_work_again();
}

TEST_P(Contract, EndsALegWhenABrakedAxisReachesAnotherPeg) {
  // The push ends on the next peg, or beyond it, before the axis would count as being at rest.
  for (const hal::Motor axis : hal::kAxes) {
    for (const double push_mm : {29.0, 44.0}) {
      SCOPED_TRACE(push_mm);
      build({});
      robot_->table.world().every_tick([this, axis, push_mm, pushed = false]() mutable {
        sim::Carriage& carriage = plant().carriage(axis);
        if (carriage.position_mm() >= 16 + 3 * 32 && !std::exchange(pushed, true)) carriage.push(push_mm);
      });
      next_.slid[kX] = next_.slid[kY] = 0;
      next_.tuning.settle_ms = 400;
      const hal::LegReport report = drive({travel(3, 3), close_pliers()});
      EXPECT_EQ(report.end, LegEnd::kPushed);
      EXPECT_EQ(report.axis, axis);
      EXPECT_GT(plant().jaws(), 0.95);
      expect_to_work_again();
    }
  }
}

TEST_P(Contract, EndsALegAtItsDeadline) {
  jam_unnoticed(2000);
  EXPECT_EQ(drive({travel(3, 0)}).end, LegEnd::kDeadline);
  EXPECT_LE(robot_->powered_for_ms(), 2000);
  EXPECT_GT(robot_->powered_for_ms(), 1000);
  expect_to_work_again();
}

TEST_P(Contract, StopsWithinHalfASecond) {
  for (const int after_ms : {0, 130, 470, 910}) {
    jam_unnoticed(8000);
    robot_->once_moving(after_ms, [&] { robot_->stop.raise(); });
    EXPECT_EQ(drive({travel(3, 0)}).end, LegEnd::kStopped);
    EXPECT_LE(robot_->powered_for_ms(), after_ms + 500);
    robot_->stop.clear();
    expect_to_work_again();
  }
}

TEST_P(Contract, StartsNoLegWhileAStopIsAskedFor) {
  robot_->stop.raise();
  EXPECT_EQ(drive({travel(3, 3)}).end, LegEnd::kStopped);
  robot_->wait(1000);
  EXPECT_FALSE(robot_->first_powered_ms);
}

TEST_P(Contract, PlaysEverySound) {
  using enum hal::Sound;
  for (const hal::Sound sound : {kWin, kLoss, kDraw, kRefusal, kNoPiece, kYourMove, kPutBack}) {
    const std::size_t before = plant().notes().size();
    device().play(sound);
    robot_->wait(1500);
    const std::span<const hal::Note> tune = hal::tune(sound);
    ASSERT_EQ(plant().notes().size() - before, tune.size()) << name(sound);
    for (std::size_t index = 0; index < tune.size(); ++index) {
      EXPECT_NEAR(plant().notes()[before + index].hertz, tune[index].hertz, 0.01 * tune[index].hertz);
      EXPECT_NEAR(plant().notes()[before + index].length_ms, tune[index].length_ms, 10);
    }
  }
}

TEST_P(Contract, SeesEachPressOfRunOnce) {
  EXPECT_EQ(presses_seen(), 0);
  robot_->table.press_run();
  EXPECT_EQ(presses_seen(), 1);
  finish({travel(1, 1)});
  robot_->table.press_run();
  EXPECT_EQ(presses_seen(), 1);
}

TEST_P(Contract, IgnoresRunBeforeConnectingAndDuringALeg) {
  robot_->table.press_run();
  robot_->wait(1000);
  device().connect();
  EXPECT_EQ(presses_seen(), 0);

  robot_->once_moving(200, [&] { robot_->table.press_run(); });
  const LegEnd end = drive({travel(8, 0)}).end;
  EXPECT_TRUE(end == LegEnd::kDone || end == LegEnd::kInterrupted);
  EXPECT_EQ(presses_seen(), 0);
}

TEST_P(Contract, NeverCallsALegDoneThatARestartCutShort) {
  robot_->once_moving(400, [&] { robot_->table.restart_device(); });
  const Error error = error_from([&] {
    // A device that is fed a leg piece by piece may carry on, if it has not lost count.
    const LegEnd end = drive({travel(7, 0)}).end;
    end == LegEnd::kDone ? expect_at(7, 0) : [&] { EXPECT_EQ(end, LegEnd::kInterrupted); }();
  });
  EXPECT_TRUE(error.code() == "no_error" || error.kind() == Error::Kind::kFault) << error.what();
  EXPECT_TRUE(plant().motors_stopped());
  robot_->wait(3000);
  expect_to_work_again();
}

TEST_P(Contract, FaultsInBoundedTimeWhileTheLinkIsCut) {
  robot_->table.set_link_cut(true);
  const std::vector<std::function<void()>> calls{[&] { drive({travel(1, 1)}); }, [&] { device().connect(); }};
  for (const auto& call : calls) {
    const int before_ms = robot_->now_ms();
    EXPECT_EQ(error_from([&] { call(); }).kind(), Error::Kind::kFault);
    EXPECT_LT(robot_->now_ms() - before_ms, next_.deadline_ms + 15'000);
    EXPECT_NO_THROW(device().stop());
  }
  EXPECT_FALSE(robot_->first_powered_ms);
  robot_->table.set_link_cut(false);
  expect_to_work_again();
}

TEST_P(Contract, RecoversFromALinkCutDuringALeg) {
  jam_unnoticed(3000);
  robot_->once_moving(300, [&] { robot_->table.set_link_cut(true); });
  EXPECT_EQ(error_from([&] { return drive({travel(3, 0)}); }).kind(), Error::Kind::kFault);
  robot_->wait(4000);
  EXPECT_LE(robot_->powered_for_ms(), 3000);
  robot_->table.set_link_cut(false);
  expect_to_work_again();
}

TEST_P(Contract, StopsTheMotorsByTheDeadlineIfTheHostDies) {
  for (const int after_ms : {0, 700, 2300}) {
    jam_unnoticed(3000);
    robot_->once_moving(after_ms, [&] {
      robot_->table.set_link_cut(true);  // The driver must not be able to send anything as it unwinds.
      throw HostDied();
    });
    EXPECT_THROW(drive({travel(3, 0)}), HostDied);
    robot_->wait(12'000);
    EXPECT_LE(robot_->powered_for_ms(), 3000);
    robot_->table.set_link_cut(false);
    robot_->table.restart_host();
    expect_to_work_again();
  }
}

TEST_P(Contract, ANewHostStopsWhatTheLastOneLeftRunning) {
  jam_unnoticed(30'000);
  robot_->once_moving(100, [] { throw HostDied(); });
  EXPECT_THROW(drive({travel(3, 0)}), HostDied);
  robot_->table.restart_host();
  device().connect();
  robot_->once_moving();
  robot_->wait(1000);
  EXPECT_FALSE(robot_->first_powered_ms);
}

INSTANTIATE_TEST_SUITE_P(Devices, Contract, testing::ValuesIn(device_names()), test_name);

}  // namespace
}  // namespace ttt::test
