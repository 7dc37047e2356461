// These test what is peculiar to the RCX. What every device must do is in tests/devices/.

#include "hal/rcx/driver.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <numeric>

#include "tests/rcx/robot.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"

namespace ttt::test {
namespace {

using hal::kX;
using hal::kY;
using hal::LegEnd;
using Kind = hal::Step::Kind;
using sim::rcx::Firmware;
using sim::rcx::kSerialTower;
using sim::rcx::kUsbTower;

sim::PlantSpec at_speed(double share) {
  sim::PlantSpec spec;
  for (sim::AxisSpec& axis : spec.axes) axis.top_speed_mm_per_s *= share;
  return spec;
}

TEST(RcxDriver, NamesTheFirmware) {
  EXPECT_EQ(RcxRobot().device().connect().description, "RCX, firmware 1.0");
  EXPECT_EQ(RcxRobot({.firmware = Firmware::kVersion2}).device().connect().description, "RCX, firmware 2.0");
}

TEST(RcxDriver, NamesMissingFirmwareAndPlaysOnceItIsLoaded) {
  RcxRobot robot;
  robot.device().connect();
  robot.brick.load_firmware(Firmware::kNone);
  const Error error = error_from([&] { return robot.device().connect(); });
  EXPECT_EQ(error.code(), "no_firmware");
  EXPECT_CONTAINS(error.what(), "nqc -firmware");
  robot.brick.load_firmware(Firmware::kVersion2);
  robot.expect_good_turns(1, 1);
}

TEST(RcxDriver, NamesABatteryThatGoesFlatDuringALeg) {
  RcxRobot robot;
  robot.device().connect();
  robot.after_running(300, [&] { robot.plant.set_battery(6.6); });
  const Error error = error_from([&] { return robot.device().drive(travel(8, 8)); });
  EXPECT_EQ(error.code(), "battery_flat");
  EXPECT_CONTAINS(error.what(), "6.6 V");
}

TEST(RcxDriver, TellsADeadTowerFromASilentBrick) {
  RcxRobot unplugged;
  unplugged.wire.set_cut(true);
  EXPECT_EQ(unplugged.fault_of_connecting(), "no_echo");
  EXPECT_LT(unplugged.now_ms(), 3000);

  for (const auto& [tower, code] : {std::pair(kSerialTower, "echo_only"), {kUsbTower, "link_lost"}}) {
    RcxRobot switched_off({}, tower);
    switched_off.plant.set_battery(0);
    switched_off.wait(100);
    const Error error = error_from([&] { return switched_off.device().connect(); });
    EXPECT_EQ(error.code(), code);
    EXPECT_CONTAINS(error.what(), "Switch the RCX on");
  }
}

TEST(RcxDriver, BlamesTheTowerWhereverInAFrameItsCableComesOut) {
  for (int after_ms = 0; after_ms < 110; after_ms += 10) {
    RcxRobot robot;
    robot.command("10");
    robot.world.every_tick([&, at_ms = robot.now_ms() + after_ms] { robot.wire.set_cut(robot.now_ms() >= at_ms); });
    EXPECT_CONTAINS(error_from([&] { return robot.variable(0) + robot.variable(1); }).what(), "does not echo");
  }
}

TEST(RcxDriver, NamesAnotherDeviceOnThePort) {
  struct ForeignDevice : sim::Brick {
    void tick() override { send(from_hex("4f 4b 00")); }
    void receive(std::uint8_t /*byte*/) override {}
    void port_opened() override {}
    void restart() override {}
    void press_run() override {}
  } foreign;
  for (const auto kind : {hal::Transport::Kind::kSerial, hal::Transport::Kind::kHidraw}) {
    sim::World world({}, 1);
    sim::Wire wire({.kind = kind}, foreign, world, 1);
    world.every_tick([&] { wire.tick(); });
    const StopFlag stop;
    EXPECT_EQ(error_from([&] { return hal::rcx::Driver(wire, world, stop).connect(); }).code(), "wrong_device");
  }
}

TEST(RcxDriver, NamesAFullMemoryAndLeavesOtherProgramsAlone) {
  RcxRobot robot;
  robot.download(0, from_hex("14 1f 02 2a 00"));
  robot.link.ask(from_hex("25 00 01 00 00 15"), 1);
  EXPECT_EQ(robot.fault_of_connecting(), "device_memory_full");
  for (const char* command : {"91 00", "61 01"}) robot.command(command);
  robot.device().connect();
  for (const char* command : {"10", "91 00", "71 00"}) robot.command(command);
  EXPECT_EQ(robot.variable(31), 42);
}

TEST(RcxDriver, DownloadsOnceEvenForANewProcess) {
  RcxRobot robot;
  EXPECT_GT(robot.ms_to_connect(), 20'000);
  EXPECT_LT(robot.ms_to_connect(), 350);
  robot.new_host();
  EXPECT_LT(robot.ms_to_connect(), 2000);
  EXPECT_LT(robot.expect_good_turn({}).time().count(), 20'000);
}

TEST(RcxDriver, SendsOnlyTheTasksThatATuningChangesAndRecognisesThemLater) {
  sim::PlantSpec spec;
  spec.axes[kY].reversed = true;
  RcxRobot robot({}, kSerialTower, spec);
  hal::Leg leg = leg_of({{Kind::kHome, {1, 2}, false, 600}});
  leg.tuning.reversed[kY] = true;
  for (const int most_ms : {14'000, 4000}) {
    robot.new_host().connect();
    const int before_ms = robot.now_ms();
    EXPECT_EQ(robot.device().drive(leg).end, LegEnd::kDone);
    EXPECT_LT(robot.now_ms() - before_ms, most_ms);
    EXPECT_NEAR(robot.plant.grip_point().y, 16 + 2 * 32, 8);
  }
}

TEST(RcxDriver, DoesNotTrustADownloadThatWasCutShort) {
  const int whole_ms = RcxRobot().ms_to_connect();
  for (const int after_ms : {3000, 15'000, whole_ms - 3000, whole_ms - 2000, whole_ms - 1000}) {
    RcxRobot robot;
    robot.world.every_tick([&] {
      if (robot.now_ms() == after_ms) robot.stop.raise();
    });
    EXPECT_LT(robot.ms_to_connect(), after_ms + 1500);
    robot.stop.clear();
    robot.new_host();
    robot.expect_good_turns(1, 2);
  }
}

TEST(RcxDriver, FinishesADownloadThroughARestart) {
  RcxRobot robot;
  robot.world.every_tick([&] {
    if (robot.now_ms() == 9000) robot.brick.restart();
  });
  robot.expect_good_turns(1, 3);
}

TEST(RcxDriver, RecoversWhenSomebodyReplacesItsProgram) {
  RcxRobot robot;
  robot.expect_good_turns(1, 4);
  robot.command("40");
  robot.download(hal::rcx::kIdentifyTask, from_hex("21 81"));
  robot.expect_good_turns(1, 5);
  EXPECT_TRUE(robot.plant.motors_stopped());
}

TEST(RcxDriver, ReplacesTheTasksOfEarlierVersions) {
  for (const auto& [file, count] : {std::pair("rcx-tasks-v1.txt", 7), {"rcx-tasks-v2.txt", 9}}) {
    RcxRobot robot;
    robot.command("91 04");
    // Each line holds a task's number, and then its bytecode.
    std::ifstream sample(source_path(std::string("tests/samples/") + file));
    int tasks = 0;
    for (std::string line; std::getline(sample, line); ++tasks)
      robot.download(from_hex(line)[0], from_hex(line.substr(3)));
    ASSERT_EQ(tasks, count);

    EXPECT_GT(robot.ms_to_connect(), 20'000);
    robot.expect_good_turns(1, 9);
    robot.push_x_on_reaching(16 + 2 * 32, 28);
    EXPECT_EQ(robot.device().drive(travel(2, 0)).end, LegEnd::kPushed);
  }
}

TEST(RcxDriver, StopsTheOwnersProgramThatSomebodyStartedBetweenTurns) {
  RcxRobot robot;
  robot.download(0, from_hex("21 84"));
  robot.expect_good_turns(1, 10);
  robot.brick.press_program();
  robot.brick.press_run();
  robot.wait(50);
  ASSERT_FALSE(robot.plant.motors_stopped());
  robot.device().connect();
  EXPECT_TRUE(robot.plant.motors_stopped());
}

TEST(RcxDriver, LeavesNoTaskRunningAfterAPushSoThatRunIsSeen) {
  for (const int y_pegs : {2, 3}) {
    RcxRobot robot;
    robot.device().connect();
    robot.push_x_on_reaching(16 + 2 * 32, 28);
    hal::Leg leg = travel(2, static_cast<std::int8_t>(y_pegs));
    leg.tuning.settle_ms = 500;
    EXPECT_EQ(robot.device().drive(leg).end, LegEnd::kPushed);
    robot.brick.press_run();
    EXPECT_TRUE(robot.device().run_pressed());
  }
}

TEST(RcxDriver, AHeadPushedOnByAPegNeverMisreadsACell) {
  const game::Board board = game::Board::parse("X...O...X");
  const std::unique_ptr<game::Strategy> flat = game::make_strategy("flat");
  for (int time_ms = 3000; time_ms < 9000; time_ms += 100) {
    for (const hal::Motor axis : hal::kAxes) {
      RcxRobot robot;
      robot.device().connect();
      robot.plant.pieces().lay_out(board);
      robot.plant.pieces().supply();
      robot.after_running(time_ms, [&] { robot.plant.carriage(axis).push(time_ms % 200 == 0 ? 33 : -33); });
      const controller::TurnResult result = controller::play_turn({robot.device(), robot.world}, {{}, *flat, 1});
      ASSERT_TRUE(result.reading) << time_ms << ": " << result.message;
      EXPECT_EQ(result.reading->text(), board.text()) << time_ms;
    }
  }
}

TEST(RcxDriver, EachButtonInterruptsALegButNotTheTurn) {
  for (const auto button : {&sim::rcx::Rcx::press_run, &sim::rcx::Rcx::press_program, &sim::rcx::Rcx::restart}) {
    RcxRobot robot;
    robot.device().connect();
    robot.after_running(400, [&] { (robot.brick.*button)(); });
    const int before_ms = robot.now_ms();
    EXPECT_EQ(robot.device().drive(travel(8, 8)).end, LegEnd::kInterrupted);
    EXPECT_LT(robot.now_ms() - before_ms, 2500);
    EXPECT_FALSE(robot.device().run_pressed());

    robot.after_running(5000, [&] { (robot.brick.*button)(); });
    robot.expect_good_turns(1, 6);
  }
}

TEST(RcxDriver, StillSeesRunAfterAPressOfPrgm) {
  RcxRobot robot;
  robot.device().connect();
  robot.brick.press_program();
  for (int polls = 0; polls < 4; ++polls) EXPECT_FALSE(robot.device().run_pressed());
  robot.brick.press_run();
  EXPECT_TRUE(robot.device().run_pressed());
}

TEST(RcxDriver, MisplacesNoPieceWithOneByteInAHundredSpoilt) {
  for (Seed seed = 0; seed < 6; ++seed) {
    RcxRobot robot({}, seed % 2 == 0 ? kSerialTower : kUsbTower, {}, seed);
    robot.wire.set_noise(0.01);
    robot.expect_good_turns(10, seed);
  }
}

TEST(RcxDriver, TheQuickTurnTakesAtMost85HundredthsOfTheClassicOne) {
  for (const sim::WireSpec& tower : {kSerialTower, kUsbTower}) {
    RcxRobot robot({}, tower);
    robot.device().connect();
    const game::Board board = game::Board::parse("X...O...X");
    const double classic_s = hal::seconds(robot.expect_good_turn(board, {.procedure = "classic"}).time());
    EXPECT_LT(hal::seconds(robot.expect_good_turn(board).time()), 0.85 * classic_s);
  }
}

TEST(RcxDriver, TravelsFurtherThanOnePackedStepHolds) {
  RcxRobot robot({}, kSerialTower, {.axes = {sim::AxisSpec{.pegs_mm = sim::even_pegs(45), .length_mm = 1440}}});
  robot.device().connect();
  const hal::LegReport report =
      robot.device().drive(leg_of({{Kind::kTravel, {40, 2}}, {Kind::kHome, {33, -1}, false, 600}}));
  EXPECT_EQ(report.end, LegEnd::kDone);
  EXPECT_EQ(report.axes[kX].homing_edges, 81);
  EXPECT_NEAR(robot.plant.grip_point().x, 16 + 33 * 32, 8);
}

TEST(RcxDriver, ReportsALightThatChangesDuringALook) {
  for (const double room : {1.0, 2.0, 6.0}) {
    RcxRobot robot({}, kSerialTower, {.light = {.noise = 0}});
    robot.device().connect();
    robot.after_running(0, [&] { robot.plant.lighting().room = room; });
    const hal::LightReading look = robot.device().drive(leg_of({{Kind::kTravel, {0, 0}, true}})).looks[0];
    const double change = (room - 1) * sim::LightSpec::kUsualRoom;
    // It is exact to a unit, but for a change beyond the scale, which must not pass for less.
    EXPECT_GE(look.unrest, change - 2);
    EXPECT_LE(look.unrest, change < 90 ? change + 2 : 1023);
    EXPECT_NEAR(look.signal, 223 + change / 2, 4);
  }
}

TEST(RcxDriver, TakesAnyNumberOfSamplesWithoutOverflow) {
  for (const int samples : {1, 7, 32, 255}) {
    RcxRobot robot({}, kSerialTower, {.light = {.empty = 30, .noise = 0, .room = 0}});
    robot.device().connect();
    hal::Leg leg = leg_of({{Kind::kTravel, {0, 0}, true}});
    leg.tuning.samples = static_cast<std::uint8_t>(samples);
    EXPECT_NEAR(robot.device().drive(leg).looks[0].signal, 953, 12) << samples;
  }
}

/// The parameters are the time of an instruction, and the carriages' speed as a share of the configured one.
class RcxPace : public testing::TestWithParam<std::tuple<double, double>> {
 protected:
  // At a quarter over its speed, braking alone takes a carriage 3.5 mm past the middle of its peg.
  void SetUp() override { robot_.most_error_mm = speed() > 1 ? 10 : 8; }
  [[nodiscard]] static double speed() { return std::get<1>(GetParam()); }
  RcxRobot robot_{{.instruction_ms = std::get<0>(GetParam())}, kSerialTower, at_speed(speed())};
};

TEST_P(RcxPace, PegTimesAreGoodToATenth) {
  robot_.device().connect();
  // Out from the end stop, each peg's leading edge is at a known place.
  std::vector<int> presses_ms;
  robot_.world.every_tick([&] {
    const sim::Carriage& carriage = robot_.plant.carriage(kX);
    const double edge_mm = 12 + 32 * static_cast<double>(presses_ms.size());
    if (carriage.speed_mm_per_s() > 0 && carriage.position_mm() >= edge_mm) presses_ms.push_back(robot_.now_ms());
  });
  const hal::PegTimes times = robot_.device().drive(leg_of({{Kind::kHome, {8, 4}, false, 600}})).axes[kX].times;
  ASSERT_EQ(presses_ms.size(), 9U);
  std::adjacent_difference(presses_ms.begin(), presses_ms.end(), presses_ms.begin());
  const auto [shortest_ms, longest_ms] = std::ranges::minmax(std::span(presses_ms).subspan(1));
  EXPECT_NEAR(times.shortest_ms, shortest_ms, 0.1 * shortest_ms);
  EXPECT_NEAR(times.longest_ms, longest_ms, 0.1 * longest_ms);
}

TEST_P(RcxPace, PiecesArePlacedWell) { robot_.expect_good_turns(10, 7); }

TEST_P(RcxPace, AMissedOrFalsePegAtAnyMomentIsPutRight) {
  robot_.device().connect();
  Random random(8);
  for (int turn = 0; turn < 20; ++turn) {
    sim::Carriage& carriage = robot_.plant.carriage(hal::kAxes[turn / 2 % 2]);
    robot_.after_running(random.below(9000),
                         [&carriage, turn] { turn % 2 == 0 ? carriage.miss_next_peg() : carriage.glitch(40); });
    SCOPED_TRACE(turn);
    robot_.expect_good_turns(1, random.next());
  }
}

INSTANTIATE_TEST_SUITE_P(BricksAndMotors, RcxPace,
                         testing::Combine(testing::Values(2.2, 3.2), testing::Values(0.75, 1.0, 1.25)));

}  // namespace
}  // namespace ttt::test
