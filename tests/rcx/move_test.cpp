// These test what is peculiar to moves on an RCX. tests/devices has the contract that every device keeps.

#include <gtest/gtest.h>

#include "hal/rcx/move_tasks.hpp"
#include "tests/rcx/robot.hpp"
#include "tests/support/process.hpp"

namespace ttt::test {
namespace {

using namespace hal::rcx;
using hal::kX;
using hal::LegEnd;

/// Returns a move of X that runs on from the last edge before the peg `pegs` further on.
hal::Move hop(int pegs, int run_on_ms = 40) {
  const hal::AxisMove x{.power_percent = static_cast<std::int8_t>(pegs < 0 ? -100 : 100),
                        .edges = static_cast<std::uint8_t>(2 * std::abs(pegs) - 1),
                        .limit_ms = static_cast<std::uint16_t>(3000 + run_on_ms),
                        .run_on_ms = static_cast<std::uint16_t>(run_on_ms)};
  return {.axes = {x}, .settle_ms = 150, .deadline_ms = 5000};
}

int ms_for(RcxRobot& robot, const std::function<LegEnd()>& action) {
  const int before_ms = robot.now_ms();
  EXPECT_EQ(action(), LegEnd::kDone);
  return robot.now_ms() - before_ms;
}

TEST(RcxMoves, TakeTurnsWithLegsAndEachProgramIsRecognisedByANewHost) {
  RcxRobot robot;
  const auto leg = [&] { return robot.device().drive(leg_of({{hal::Step::Kind::kHome, {0, 0}, false, 600}})).end; };
  const auto move = [&] { return robot.device().move(hop(1)).end; };
  robot.device().connect();
  for (const std::function<LegEnd()>& action : std::vector<std::function<LegEnd()>>{move, leg, move}) {
    const int first_ms = ms_for(robot, action);
    EXPECT_GT(first_ms, 10'000);
    RecordProperty("with_download_ms", first_ms);
    robot.new_host();
    EXPECT_LT(robot.ms_to_connect(), 2500);
    EXPECT_LT(ms_for(robot, action), 4000);
  }
}

TEST(RcxMoves, CostUnderASecondBeyondTheirOwnTime) {
  RcxRobot robot;
  robot.device().connect();
  ASSERT_EQ(robot.device().move(hop(1)).end, LegEnd::kDone);
  int powered_ms = 0;
  robot.world.every_tick([&] { powered_ms += robot.plant.motors_stopped() ? 0 : 1; });
  constexpr int kMoves = 10;
  int total_ms = 0;
  for (int count = 0; count < kMoves; ++count) {
    total_ms += ms_for(robot, [&] { return robot.device().move(hop(count % 2 == 0 ? 4 : -4, 60 + 10 * count)).end; });
  }
  const int overhead_ms = (total_ms - powered_ms) / kMoves - hop(1).settle_ms;
  RecordProperty("overhead_ms", overhead_ms);
  EXPECT_LT(overhead_ms, 800);
}

TEST(RcxMoves, KeepTimeAtAnyPaceOfTheBrickWithNoiseAndWhateverItsVariablesHeld) {
  for (const sim::rcx::BrickSpec& brick : {sim::rcx::BrickSpec{.instruction_ms = 2.2},
                                           {.instruction_ms = 2.8},
                                           {.share_for_each_task = 0},
                                           {.share_for_each_task = 0.1}}) {
    RcxRobot robot(brick);
    Random random(Seed{4});
    for (int index = 0; index < kVariableCount; ++index) robot.link.set(Variable{low(index)}, random.below(65'536));
    robot.device().connect();
    robot.wire.set_noise(0.01);
    int powered_ms = 0;
    robot.world.every_tick([&] { powered_ms += robot.plant.motors_stopped() ? 0 : 1; });
    constexpr int kMoves = 20;
    int errors_ms = 0;
    for (int count = 0; count < kMoves; ++count) {
      powered_ms = 0;
      const hal::Move move = hop(count % 2 == 0 ? 5 : -5, 100 + random.below(40));
      const hal::MoveReport report = robot.device().move(move);
      ASSERT_EQ(report.end, LegEnd::kDone);
      const int error_ms = powered_ms - report.axes[kX].counted_ms - move.axes[kX].run_on_ms;
      EXPECT_LE(std::abs(error_ms), 15) << brick.instruction_ms << " " << brick.share_for_each_task;
      errors_ms += error_ms;
    }
    EXPECT_LE(std::abs(errors_ms), 3 * kMoves) << brick.instruction_ms << " " << brick.share_for_each_task;
  }
}

TEST(RcxMoves, LeaveNoCourseBehindWhenTheBrickRestartsAsOneEnds) {
  RcxRobot robot;
  robot.device().connect();
  std::optional<int> wait_ms;
  robot.world.every_tick([&] {
    if (wait_ms && --*wait_ms == 0) robot.brick.restart();
  });
  // Each move of X has no edge to wait for, and is over within these times.
  for (int at_ms = 500; at_ms < 1100; at_ms += 5) {
    const auto power = static_cast<std::int8_t>(robot.plant.grip_point().x < 100 ? 100 : -100);
    const hal::Move nudge{.axes = {{.power_percent = power, .run_on_ms = 100}}, .settle_ms = 150, .deadline_ms = 2000};
    ASSERT_EQ(robot.device().move(nudge).end, LegEnd::kDone);
    wait_ms = at_ms;
    static_cast<void>(robot.device().move(nudge));
    robot.wait(1500);
    const double x_mm = robot.plant.grip_point().x;
    ASSERT_EQ(robot.device().move({.settle_ms = 150, .deadline_ms = 2000}).end, LegEnd::kDone);
    ASSERT_EQ(robot.plant.grip_point().x, x_mm) << at_ms;
  }
}

TEST(RcxMoves, AreRefusedByABrickWhoseClockWouldLoseTicks) {
  RcxRobot robot({.instruction_ms = 4.2});
  robot.device().connect();
  EXPECT_EQ(error_from([&] { return robot.device().move(hop(2)); }).code(), "device_too_slow");
  EXPECT_EQ(robot.plant.grip_point().x, 16);
}

TEST(RcxMoves, NameABatteryThatHasCutTheMotors) {
  RcxRobot robot;
  robot.device().connect();
  robot.plant.set_battery(6.6);
  EXPECT_EQ(error_from([&] { return robot.device().move(hop(2)); }).code(), "battery_flat");
}

TEST(Nqc, CompilesTheThrottleAndTheWaitForAMotorToTheSameBytes) {
  const std::string nqc = "/usr/bin/nqc";
  SKIP_WITHOUT(nqc);
  const moves::AxisVariables x = moves::variables_of(kX);
  const Scratch scratch;
  const auto compiled = [&](const std::string& body) {
    const std::string source = scratch.write(
        "task.nqc",
        fmt::format("#pragma noinit\n#define RUN_ON @{}\n#define SLOW @{}\n#define POWER @{}\n"
                    "task t1() {{}} task t2() {{}} task t3() {{}} task t4() {{}} task t5() {{}}\n"
                    "task main() {{ {} }}\ntask t6() {{}}\n",
                    static_cast<int>(x.run_on), static_cast<int>(x.slow), static_cast<int>(x.slow_power), body));
    EXPECT_EQ(Process({nqc, "-TRCX", "-O" + scratch.path("task.rcx"), source}).wait().status, 0);
    const std::string image = scratch.read("task.rcx");
    return to_hex(hal::Bytes(image.begin(), image.end()));
  };
  EXPECT_CONTAINS(compiled("if (SLOW > 0) { Wait(RUN_ON); SetPower(OUT_A, POWER); Wait(SLOW); Off(OUT_A); stop t6; }"
                           "Wait(RUN_ON); Off(OUT_A);"),
                  to_hex(moves::throttle_task(kX)));

  Assembler code;
  code.wait_while({kMotorStatus, hal::kY}, Is::kAtLeast, kOnStatus);
  code.emit({kStopAllTasks});
  EXPECT_CONTAINS(compiled("while (OutputStatus(1) >= 128); StopAllTasks();"), to_hex(code.finish()));
}

}  // namespace
}  // namespace ttt::test
