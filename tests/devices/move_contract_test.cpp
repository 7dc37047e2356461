// These tests hold every device to what hal/core/move.hpp promises, and judge it on the plant.

#include <cmath>
#include <map>
#include <numeric>

#include "tests/devices/observed_robot.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {
namespace {

using hal::AxisMove;
using hal::kX;
using hal::kY;
using hal::LegEnd;
using hal::Move;
using Work = Move::Work;

std::uint16_t ms(int time_ms) { return static_cast<std::uint16_t>(time_ms); }

AxisMove forwards(int edges, int run_on_ms = 0) {
  return {
      .power_percent = 100, .edges = static_cast<std::uint8_t>(edges), .limit_ms = 5000, .run_on_ms = ms(run_on_ms)};
}

Move move_of(AxisMove x, AxisMove y = {}) { return {.axes = {x, y}, .settle_ms = 250, .deadline_ms = 9000}; }

Move look(int pliers_percent, int samples) {
  Move move = move_of({});
  move.work = Work::kLook;
  move.pliers_percent = static_cast<std::int8_t>(pliers_percent);
  move.work_ms = pliers_percent == 0 ? 0 : 50;
  move.samples = static_cast<std::uint8_t>(samples);
  return move;
}

double counts(double parts) { return parts / hal::kPartsOfCount; }

/// Notes what truly happens to one motor and its switch. Times count from the motor's start.
struct Truth {
  void watch(double power, bool over_peg) {
    if (starts > 0) ++now_ms;
    if (was_over_peg && *was_over_peg != over_peg) edges_ms.push_back(now_ms);
    if (last_power == 0 && power != 0) ++starts;
    if (last_power != 0 && power == 0) braked_ms = now_ms;
    if (power != 0 && std::abs(power) < std::abs(last_power) && slowed_ms == 0) slowed_ms = now_ms;
    was_over_peg = over_peg;
    last_power = power;
  }

  int starts = 0;
  int now_ms = 0;
  int slowed_ms = 0;
  int braked_ms = 0;
  std::vector<int> edges_ms;
  double last_power = 0;
  std::optional<bool> was_over_peg;
};

/// Collects the errors of one kind of time.
struct Errors {
  void expect_small(const char* what) const {
    const double mean = std::accumulate(all.begin(), all.end(), 0.0) / static_cast<double>(all.size());
    EXPECT_LT(std::abs(mean), 3) << what;
    EXPECT_LE(std::ranges::max(all), 20) << what;
    EXPECT_GE(std::ranges::min(all), -20) << what;
  }

  std::vector<int> all;
};

struct HostGone {};

class MoveContract : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { build({}); }

  void build(const sim::PlantSpec& spec) {
    robot_.emplace(spec, GetParam(), Seed{7});
    robot_->table.world().every_tick([this] {
      for (const hal::Motor axis : hal::kAxes) truth_[axis].watch(plant().power(axis), over_peg(axis));
      truth_[hal::kPliers].watch(plant().power(hal::kPliers), false);
    });
    device().connect();
  }

  static sim::PlantSpec fast_robot(int bounce_ms) {
    sim::PlantSpec spec;
    for (sim::AxisSpec& axis : spec.axes) {
      axis.top_speed_mm_per_s = 175;  // A peg then takes just over kLeastEdgeGapMs.
      axis.bounce_ms = bounce_ms;
    }
    return spec;
  }

  hal::Device& device() { return robot_->table.device(); }
  sim::Plant& plant() { return robot_->table.plant(); }
  double position_mm(hal::Motor axis) { return plant().carriage(axis).position_mm(); }
  /// The default rails have a peg of 8 mm at 16 mm, and then every 32 mm.
  bool over_peg(hal::Motor axis) { return std::abs(std::fmod(position_mm(axis), 32) - 16) <= 4; }

  hal::MoveReport run(const Move& move) {
    truth_ = {};
    const hal::MoveReport report = device().move(move);
    EXPECT_TRUE(plant().motors_stopped());
    for (const Truth& truth : truth_) EXPECT_LE(truth.starts, 1);
    return report;
  }

  hal::MoveReport finish(const Move& move) {
    const hal::MoveReport report = run(move);
    EXPECT_EQ(report.end, LegEnd::kDone);
    for (const hal::Motor axis : hal::kAxes) {
      EXPECT_EQ(report.axes[axis].edges, truth_[axis].edges_ms.size());
      EXPECT_EQ(report.axes[axis].pressed, over_peg(axis));
    }
    return report;
  }

  /// Returns a move of both axes towards their further ends, over one to five edges.
  Move random_move(Random& random) {
    Move move = move_of({});
    for (const hal::Motor axis : hal::kAxes) {
      move.axes[axis] = forwards(1 + random.below(5), hal::kLeastRunOnMs + random.below(100));
      if (position_mm(axis) > 144) move.axes[axis].power_percent = -100;
      move.axes[axis].slow_percent = 50;
      move.axes[axis].slow_ms = ms(random.chance(0.5) ? 0 : 40 + random.below(100));
    }
    return move;
  }

  /// Returns a move that only its deadline, or a stop, can end.
  Move endless(int deadline_ms) {
    plant().carriage(kX).set_traction(0);
    Move move = move_of(forwards(3));
    move.axes[kX].limit_ms = 20'000;
    move.deadline_ms = ms(deadline_ms);
    return move;
  }

  void expect_to_work_again() {
    plant().mend();
    robot_->wait(1500);
    device().connect();
    EXPECT_GE(finish(move_of({}, forwards(1, 60))).axes[kY].edges, 1);
  }

  std::optional<ObservedRobot> robot_;
  std::array<Truth, hal::kMotorCount> truth_;
};

TEST_P(MoveContract, ReportsTrueTimesAndSlowsAndBrakesOnTime) {
  build(fast_robot(5));
  Random random(Seed{1});
  std::map<std::string, Errors> errors;
  for (int moves = 0; moves < 40; ++moves) {
    const Move move = random_move(random);
    const hal::MoveReport report = finish(move);
    for (const hal::Motor axis : hal::kAxes) {
      const AxisMove& asked = move.axes[axis];
      const Truth& truth = truth_[axis];
      ASSERT_GE(truth.edges_ms.size(), asked.edges);
      const int counted_ms = truth.edges_ms[asked.edges - 1U];
      errors["first"].all.push_back(report.axes[axis].first_ms - truth.edges_ms.front());
      errors["counted"].all.push_back(report.axes[axis].counted_ms - counted_ms);
      errors["last"].all.push_back(report.axes[axis].last_ms - truth.edges_ms.back());
      errors[asked.slow_ms > 0 ? "braking after slowing" : "braking"].all.push_back(truth.braked_ms - counted_ms -
                                                                                    asked.run_on_ms - asked.slow_ms);
      if (asked.slow_ms > 0) errors["slowing"].all.push_back(truth.slowed_ms - counted_ms - asked.run_on_ms);
    }
  }
  for (const auto& [what, each] : errors) each.expect_small(what.c_str());
}

TEST_P(MoveContract, TimesAMoveWithNoEdgeToWaitForFromItsStart) {
  Random random(Seed{2});
  std::map<std::string, Errors> errors;
  for (int moves = 0; moves < 40; ++moves) {
    Move move = random_move(random);
    for (AxisMove& axis : move.axes) axis.edges = 0;
    move.axes[kY].run_on_ms = 0;
    move.axes[kY].slow_ms = ms(8 + random.below(40));
    const hal::MoveReport report = finish(move);
    const AxisMove& x = move.axes[kX];
    errors[x.slow_ms > 0 ? "braking after slowing" : "braking"].all.push_back(truth_[kX].braked_ms - x.run_on_ms -
                                                                              x.slow_ms);
    errors["pulse"].all.push_back(truth_[kY].braked_ms - move.axes[kY].slow_ms);
    if (report.axes[kX].edges > 0) errors["first"].all.push_back(report.axes[kX].first_ms - truth_[kX].edges_ms[0]);
    EXPECT_EQ(report.axes[kX].counted_ms, 0);
  }
  for (const auto& [what, each] : errors) each.expect_small(what.c_str());
}

TEST_P(MoveContract, KeepsTimeOverSeconds) {
  sim::PlantSpec spec;
  spec.axes[kX].top_speed_mm_per_s = 20;
  build(spec);
  Move move = move_of(
      {.power_percent = 100, .slow_percent = 38, .edges = 7, .limit_ms = 20'000, .run_on_ms = 5500, .slow_ms = 6000});
  move.deadline_ms = 30'000;
  const hal::AxisTrace trace = finish(move).axes[kX];
  const Truth& truth = truth_[kX];
  EXPECT_NEAR(trace.counted_ms, truth.edges_ms.at(6), 15);
  EXPECT_NEAR(trace.last_ms, truth.edges_ms.back(), 15);
  EXPECT_NEAR(truth.slowed_ms, truth.edges_ms.at(6) + 5500, 15);
  EXPECT_NEAR(truth.braked_ms, truth.edges_ms.at(6) + 11'500, 15);
}

TEST_P(MoveContract, BrakesAtTheEdgeWithNoTimeToRunOn) {
  finish(move_of(forwards(4), forwards(1)));
  EXPECT_NEAR(truth_[kX].braked_ms - truth_[kX].edges_ms.at(3), 10, 10);
  EXPECT_NEAR(truth_[kY].braked_ms - truth_[kY].edges_ms.at(0), 10, 10);
}

TEST_P(MoveContract, CountsABouncingSwitch) {
  build(fast_robot(12));
  Random random(Seed{3});
  for (int moves = 0; moves < 100 && !HasFailure(); ++moves) finish(random_move(random));
}

TEST_P(MoveContract, CountsTheEdgesOfALongRail) {
  sim::PlantSpec spec;
  spec.axes[kX].pegs_mm = sim::even_pegs(40);
  spec.axes[kX].length_mm = 40 * 32;
  build(spec);
  Move move = move_of(forwards(70, 60));
  move.axes[kX].limit_ms = 12'000;
  move.deadline_ms = 14'000;
  const hal::MoveReport report = finish(move);
  EXPECT_NEAR(report.axes[kX].counted_ms, truth_[kX].edges_ms.at(69), 15);
  EXPECT_NEAR(truth_[kX].braked_ms, truth_[kX].edges_ms.at(69) + 60, 15);
  finish(move_of(forwards(2, 60)));
  EXPECT_NEAR(truth_[kX].braked_ms, truth_[kX].edges_ms.at(1) + 60, 15);
}

TEST_P(MoveContract, BrakesAtItsLimitAndStaysBraked) {
  Move move = move_of(forwards(2, 500), forwards(4, 500));
  move.axes[kX].limit_ms = 150;
  move.settle_ms = 600;
  robot_->once_moving(400, [&] { plant().carriage(kX).push(44 - position_mm(kX) + 2); });
  const hal::MoveReport report = finish(move);
  EXPECT_NEAR(truth_[kX].braked_ms, 150 + 30, 30);
  EXPECT_GT(report.axes[kX].counted_ms, 400);
  EXPECT_NEAR(truth_[kY].braked_ms, truth_[kY].edges_ms.at(3) + 500, 15);

  plant().carriage(kX).set_traction(0);
  const hal::AxisTrace jammed = finish(move).axes[kX];
  EXPECT_EQ(jammed.first_ms + jammed.counted_ms + jammed.last_ms, 0);
}

TEST_P(MoveContract, FindsTheEndStops) {
  build({.start = {200, 2}});
  const AxisMove homing{.power_percent = -100, .edges = hal::kUntilEndStop, .limit_ms = 400};
  const hal::MoveReport report = finish(move_of(homing, homing));
  EXPECT_EQ(position_mm(kX) + position_mm(kY), 0);
  EXPECT_EQ(report.axes[kX].edges, 12);
  EXPECT_EQ(report.axes[kX].counted_ms, 0);
  EXPECT_NEAR(report.axes[kX].first_ms, truth_[kX].edges_ms.front(), 15);
  EXPECT_NEAR(report.axes[kX].last_ms, truth_[kX].edges_ms.back(), 15);
  EXPECT_NEAR(truth_[kX].braked_ms, truth_[kX].edges_ms.back() + 400 + 20, 30);
  EXPECT_NEAR(truth_[kY].braked_ms, 400, 15);
}

TEST_P(MoveContract, CountsThePushOfAnIdleAxis) {
  robot_->once_moving(50, [&] { plant().carriage(kY).push(32); });
  const hal::AxisTrace trace = finish(move_of(forwards(6))).axes[kY];
  EXPECT_EQ(trace.edges, 2);
  EXPECT_EQ(trace.first_ms + trace.counted_ms + trace.last_ms, 0);
  EXPECT_EQ(truth_[kY].starts, 0);
}

TEST_P(MoveContract, StrokesEitherWayOnceTheHeadHasSettled) {
  for (const int percent : {-100, 100}) {
    Move move = move_of(forwards(2, 50));
    move.work = Work::kStroke;
    move.pliers_percent = static_cast<std::int8_t>(percent);
    move.work_ms = 450;
    finish(move);
    const Truth& pliers = truth_[hal::kPliers];
    EXPECT_NEAR(truth_[kX].now_ms - truth_[kX].braked_ms - pliers.now_ms, 250 + 50, 50);
    EXPECT_NEAR(pliers.braked_ms, 450, 15);
    EXPECT_NEAR(plant().jaws(), percent > 0 ? 1 : 0, 0.05);
  }
}

// In the default room the bare baseplate is 40 counts bright, and 263 with the lamp.
TEST_P(MoveContract, LooksByTheLampInAFlickeringRoom) {
  for (const double hertz : {100, 120}) {
    sim::PlantSpec spec;
    spec.light.flicker_fraction = 0.4;
    spec.light.flicker_hz = hertz;
    spec.start = {208, 16};
    build(spec);
    plant().lighting().room = 3;
    double squares = 0;
    constexpr int kLooks = 20;
    for (int looks = 0; looks < kLooks; ++looks) {
      robot_->wait(looks);
      const hal::MoveReport report = finish(look(100, 36));
      EXPECT_NEAR(counts(report.before), 120, 15);
      EXPECT_NEAR(counts(report.after), 120, 15);
      squares += std::pow(counts(report.lit - (report.before + report.after) / 2.0) - 223, 2);
    }
    EXPECT_LT(std::sqrt(squares / kLooks), 6) << hertz;
  }
}

TEST_P(MoveContract, LooksByItsOwnLightInMovesAndInLegs) {
  sim::PlantSpec spec;
  spec.light.always_on = !GetParam().starts_with("ev3");  // An EV3 has to switch its sensor's light on.
  spec.light.flicker_fraction = 0.4;
  spec.start = {208, 16};
  build(spec);
  for (const int samples : {12, int{hal::kMostSamples}}) {
    const hal::MoveReport report = finish(look(0, samples));
    for (const int mean : {report.before, report.lit, report.after}) EXPECT_NEAR(counts(mean), 263, 12);
    EXPECT_EQ(truth_[hal::kPliers].starts, 0);
  }

  hal::Leg leg{.tuning = {.own_light = true}, .deadline_ms = 9000, .step_count = 2};
  leg.steps[0] = leg.steps[1] = {.kind = hal::Step::Kind::kTravel, .pegs = {-1, 0}, .look = true};
  const hal::LegReport report = device().drive(leg);
  ASSERT_EQ(report.look_count, 2);
  for (const hal::LightReading& reading : std::span(report.looks, 2)) {
    EXPECT_NEAR(reading.signal, 263, 12);
    EXPECT_EQ(reading.unrest, 0);
  }
  EXPECT_EQ(truth_[hal::kPliers].starts, 0);
  expect_to_work_again();
}

TEST_P(MoveContract, EndsAtItsDeadline) {
  EXPECT_EQ(run(endless(2000)).end, LegEnd::kDeadline);
  EXPECT_NEAR(truth_[kX].braked_ms, 1920, 80);
  expect_to_work_again();
}

TEST_P(MoveContract, StopsWithinHalfASecond) {
  for (const int after_ms : {0, 130, 470}) {
    robot_->once_moving(after_ms, [&] { robot_->stop.raise(); });
    EXPECT_EQ(run(endless(8000)).end, LegEnd::kStopped);
    EXPECT_LE(truth_[kX].braked_ms, after_ms + 500);
    EXPECT_EQ(run(endless(8000)).end, LegEnd::kStopped);
    EXPECT_EQ(truth_[kX].starts, 0);
    robot_->stop.clear();
    expect_to_work_again();
  }
}

TEST_P(MoveContract, IsNeverDoneAfterARestart) {
  robot_->once_moving(300, [&] { robot_->table.restart_device(); });
  const Error error = error_from([&] { EXPECT_EQ(run(move_of(forwards(12))).end, LegEnd::kInterrupted); });
  EXPECT_TRUE(error.code() == "no_error" || error.kind() == Error::Kind::kFault) << error.what();
  robot_->wait(3000);
  expect_to_work_again();
}

TEST_P(MoveContract, RunsAtMostOnceHoweverTheLinkFails) {
  int cut_at_ms = -1000;
  robot_->table.world().every_tick([&] {
    if (robot_->now_ms() == cut_at_ms) robot_->table.set_link_cut(true);
    if (robot_->now_ms() == cut_at_ms + 150) robot_->table.set_link_cut(false);
  });
  finish(move_of({}));
  for (int after_ms = 1; after_ms < 900; after_ms += 23) {
    cut_at_ms = robot_->now_ms() + after_ms;
    Move move = move_of(forwards(0, 120));
    if (position_mm(kX) > 144) move.axes[kX].power_percent = -100;
    const Error error = error_from([&] {
      if (run(move).end == LegEnd::kDone) {
        EXPECT_NEAR(truth_[kX].braked_ms, 120, 15);
      }
    });
    EXPECT_TRUE(error.code() == "no_error" || error.kind() == Error::Kind::kFault) << error.what();
    robot_->wait(1500);
    EXPECT_LE(truth_[kX].starts, 1);
    device().connect();
  }
}

TEST_P(MoveContract, StopsTheMotorsByTheDeadlineIfTheHostDies) {
  robot_->once_moving(300, [&] {
    robot_->table.set_link_cut(true);
    throw HostGone();
  });
  EXPECT_THROW(run(endless(3000)), HostGone);
  robot_->wait(6000);
  EXPECT_LE(robot_->powered_for_ms(), 3000);
  robot_->table.set_link_cut(false);
  robot_->table.restart_host();
  const int before_ms = robot_->now_ms();
  expect_to_work_again();
  EXPECT_LT(robot_->now_ms() - before_ms, 9000) << "A new host must recognise what is on the device.";
}

TEST_P(MoveContract, SeesRunBetweenMoves) {
  finish(move_of(forwards(2, 50)));
  robot_->wait(200);
  EXPECT_FALSE(device().run_pressed());
  robot_->table.press_run();
  robot_->wait(200);
  EXPECT_TRUE(device().run_pressed());
}

INSTANTIATE_TEST_SUITE_P(Devices, MoveContract, testing::ValuesIn(device_names()), test_name);

}  // namespace
}  // namespace ttt::test
