// What is special to the EV3's driver. tests/devices holds it to the contract of every device.

#include "hal/ev3/driver.hpp"

#include <functional>

#include "controller/turn.hpp"
#include "game/catalogue.hpp"
#include "sim/ev3/program.hpp"
#include "tests/ev3/desk.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {
namespace {

using hal::Bytes;
using hal::kX;
using hal::kY;
using hal::LegEnd;
using hal::Milliseconds;
using hal::ev3::Op;
using hal::ev3::Part;
using sim::ev3::kBluetooth;
using sim::ev3::kUsb;

constexpr double kPegTimeMs = 1000.0 * 32 / 150;

/// The host's end of a wire, where a test can watch, delay or spoil what passes.
class Tap : public hal::Transport {
 public:
  explicit Tap(sim::Wire& wire) : wire_(wire) {}

  void open(const hal::LineSettings& settings) override {
    ++openings;
    wire_.open(settings);
  }
  [[nodiscard]] Kind kind() const override { return wire_.kind(); }
  void write(std::span<const std::uint8_t> bytes) override {
    Bytes copy(bytes.begin(), bytes.end());
    if (on_write) on_write(copy);
    wire_.write(copy);
  }
  [[nodiscard]] Bytes read(Milliseconds timeout) override {
    Bytes bytes = wire_.read(timeout);
    if (on_read && !bytes.empty()) on_read(bytes);
    return bytes;
  }

  std::function<void(Bytes&)> on_write;
  std::function<void(Bytes&)> on_read;
  int openings = 0;

 private:
  sim::Wire& wire_;
};

/// Bluetooth, with this round trip for a short command.
sim::WireSpec bluetooth(double round_trip_ms) {
  constexpr double kInTheBrickMs = 6;
  const double each_way_ms = (round_trip_ms - kInTheBrickMs) / 2;
  return {.byte_ms = kBluetooth.byte_ms, .outward_ms = each_way_ms, .return_ms = each_way_ms};
}

hal::Leg travel(int x, int y, bool look = false) {
  hal::Leg leg;
  leg.deadline_ms = 10'000;
  leg.steps[leg.step_count++] = {
      hal::Step::Kind::kTravel, {static_cast<std::int8_t>(x), static_cast<std::int8_t>(y)}, look, 0};
  return leg;
}

struct Robot : Desk {
  explicit Robot(const sim::WireSpec& link = kBluetooth, const sim::PlantSpec& spec = {}, Seed seed = 1)
      : Desk(link, spec, seed) {}

  void at(int time_ms, const std::function<void()>& action) {
    world.every_tick([this, time_ms, action] {
      if (now_ms() == time_ms) action();
    });
  }

  controller::TurnResult press_run(std::string_view board) {
    plant.pieces().lay_out(game::Board::parse(board));
    plant.pieces().supply();
    const controller::Config config;
    return controller::play_turn({driver, world}, {config, *game::make_strategy("flat")});
  }

  /// A turn on a board where only the far corner wins, judged on the table. Returns its seconds.
  double win(double within_mm = 8) {
    const controller::TurnResult result = press_run("OXXXO....");
    EXPECT_EQ(result.code, "") << result.message;
    EXPECT_EQ(plant.pieces().board().text(), "OXXXO...O");
    EXPECT_LE(plant.pieces().error_mm({9}).value_or(99), within_mm);
    EXPECT_TRUE(plant.motors_stopped());
    return hal::seconds(result.time());
  }

  Error connection_error() {
    return error_from([this] { return driver.connect(); });
  }

  StopFlag stop;
  Tap tap{wire};
  hal::ev3::Driver driver{tap, world, stop};
};

TEST(Ev3Turn, TakesAtMostFifteenSecondsToWinInTheFarCorner) {
  for (Seed seed = 0; seed < 5; ++seed) {
    EXPECT_LE(Robot(kBluetooth, {}, seed).win(), 15);
    EXPECT_LE(Robot(kUsb, {}, seed).win(), 15);
  }
}

TEST(Ev3Turn, WorksAQuarterSlowerOrFasterOnAnyLink) {
  for (Seed seed = 0; const double share : {0.75, 1.25}) {
    for (const sim::WireSpec& link : {kUsb, bluetooth(20), bluetooth(78), bluetooth(150)}) {
      SCOPED_TRACE(fmt::format("speed {}, {} ms each way", share, link.outward_ms));
      sim::PlantSpec spec;
      for (sim::AxisSpec& axis : spec.axes) axis = {.peg_error_mm = 1, .top_speed_mm_per_s = 150 * share};
      // A faster carriage brakes further, from an edge that the brick may see 10 ms late.
      Robot(link, spec, ++seed).win(share > 1 ? 10 : 8);
    }
  }
}

TEST(Ev3Turn, LosesNoLegToADelayThatKeepsChanging) {
  for (Seed seed = 0; seed < 5; ++seed) {
    Robot robot(bluetooth(20), {}, seed);
    Random random(seed);
    robot.tap.on_write = [&](Bytes&) { robot.wait(random.below(131)); };
    EXPECT_LE(robot.win(), 16);
    EXPECT_EQ(robot.tap.openings, 1);
  }
}

TEST(Ev3Turn, NoticesAMissedOrAFalsePegAndStillPlacesThePiece) {
  for (int time_ms = 1700; time_ms < 10'500; time_ms += 610) {
    for (const hal::Motor axis : hal::kAxes) {
      SCOPED_TRACE(fmt::format("{} at {} ms", hal::axis_name(axis), time_ms));
      Robot missing;
      missing.at(time_ms, [&] { missing.plant.carriage(axis).miss_next_peg(); });
      missing.win();
      Robot glitching;
      glitching.at(time_ms, [&] { glitching.plant.carriage(axis).glitch(20); });
      glitching.win();
    }
  }
}

TEST(Ev3Turn, RecoversFromALostByteWhereverItWas) {
  for (Seed seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Robot robot(seed % 4 < 3 ? kBluetooth : kUsb, {}, seed);
    Random random(seed);
    int countdown = 1 + random.below(40);
    const auto lose_one = [&](Bytes& bytes) {
      if (--countdown == 0) bytes.erase(bytes.begin() + random.below(static_cast<int>(bytes.size())));
    };
    (seed % 2 == 0 ? robot.tap.on_read : robot.tap.on_write) = lose_one;
    robot.win();
    EXPECT_LE(countdown, 0);
  }
}

TEST(Ev3Turn, WorksWithNxtSensors) {
  Robot robot;
  robot.brick.plug_sensor(0, Part::kNxtTouch);
  robot.brick.plug_sensor(1, Part::kNxtTouch);
  robot.brick.plug_sensor(2, Part::kNxtLight);
  robot.win();
}

TEST(Ev3Turn, StartsMotorsOnlyForATime) {
  Robot robot;
  int timed_starts = 0;
  robot.tap.on_write = [&](Bytes& frame) {
    const sim::ev3::Program program = sim::ev3::decode(std::span(frame).subspan(hal::ev3::kCommandHeader)).value();
    for (const sim::ev3::Instruction& instruction : program.instructions) {
      for (const Op untimed : {Op::kOutputStart, Op::kStepPower, Op::kStepSpeed}) EXPECT_NE(instruction.op, untimed);
      timed_starts += instruction.op == Op::kTimePower ? 1 : 0;
    }
  };
  robot.win();
  EXPECT_GT(timed_starts, 0);
}

TEST(Ev3Leg, TimesPegsToATenthOnAnyLink) {
  for (Seed seed = 0; seed < 14; ++seed) {
    Robot robot(bluetooth(20 + 10.0 * static_cast<double>(seed)), {}, seed);
    const hal::LegReport report = robot.driver.drive(travel(8, 8));
    ASSERT_EQ(report.end, LegEnd::kDone);
    for (const hal::AxisReport& axis : report.axes) {
      EXPECT_NEAR(axis.times.shortest_ms, kPegTimeMs, 0.1 * kPegTimeMs) << seed;
      EXPECT_NEAR(axis.times.longest_ms, 1.05 * kPegTimeMs, 0.1 * kPegTimeMs) << seed;  // The start is slower.
    }
  }
}

TEST(Ev3Leg, DoesNotTakeASlowSlideOffAPegForAPush) {
  for (Seed seed = 0; seed < 300; ++seed) {
    sim::PlantSpec spec;  // At these speeds a carriage comes to rest close to its peg's far edge.
    for (sim::AxisSpec& axis : spec.axes) axis.top_speed_mm_per_s = 170 + 0.06 * static_cast<double>(seed);
    Robot robot(kBluetooth, spec, seed);
    const hal::LegReport report = robot.driver.drive(travel(2, 3));
    ASSERT_EQ(report.end, LegEnd::kDone) << seed;
    for (const hal::Motor axis : hal::kAxes)
      EXPECT_EQ(report.axes[axis].slid, robot.plant.contact(axis) ? 0 : 1) << seed;
  }
}

TEST(Ev3Leg, EitherRidesOutAHiccupOrSaysThatItWasInterrupted) {
  std::array<int, 2> ends{};
  for (int hiccup_ms = 90; hiccup_ms < 700; hiccup_ms += hiccup_ms < 170 ? 4 : 130) {
    for (int late = 3; late <= 10; ++late) {
      SCOPED_TRACE(fmt::format("command {} is {} ms late", late, hiccup_ms));
      Robot robot;
      robot.tap.on_write = [&, count = 0](Bytes&) mutable { robot.wait(++count == late ? hiccup_ms : 0); };
      const LegEnd end = robot.driver.drive(travel(7, 5)).end;
      ++ends[end == LegEnd::kDone ? 0 : 1];
      EXPECT_TRUE(robot.plant.motors_stopped());
      if (end == LegEnd::kInterrupted) continue;
      ASSERT_EQ(end, LegEnd::kDone);
      EXPECT_NEAR(robot.plant.grip_point().x, 240, 8);
      EXPECT_NEAR(robot.plant.grip_point().y, 176, 8);
    }
  }
  EXPECT_GT(ends[0], 40);
  EXPECT_GT(ends[1], 40);
}

TEST(Ev3Leg, ReturnsWithinHalfASecondOfAStopAtAnyMoment) {
  for (const sim::WireSpec& link : {kUsb, bluetooth(20), bluetooth(78), bluetooth(150)}) {
    for (int after_ms = 1; after_ms < 900; after_ms += 13) {
      Robot robot(link);
      robot.driver.connect();
      const int asked_ms = robot.now_ms() + after_ms;
      robot.at(asked_ms, [&] { robot.stop.raise(); });
      EXPECT_EQ(robot.driver.drive(travel(8, 8)).end, LegEnd::kStopped);
      EXPECT_LE(robot.now_ms() - asked_ms, 500) << link.outward_ms << " ms each way, after " << after_ms;
      EXPECT_TRUE(robot.plant.motors_stopped());
    }
  }
}

TEST(Ev3Leg, StopsWithinHalfASecondOfLosingItsHost) {
  for (int cut_ms = 300; cut_ms < 900; cut_ms += 37) {
    Robot robot;
    robot.at(cut_ms, [&] { robot.wire.set_cut(true); });
    robot.at(cut_ms, [&] { EXPECT_FALSE(robot.plant.motors_stopped()); });
    robot.at(cut_ms + 500, [&] { EXPECT_TRUE(robot.plant.motors_stopped()) << cut_ms; });
    EXPECT_EQ(error_from([&] { return robot.driver.drive(travel(8, 8)); }).code(), "link_lost");
    EXPECT_GT(robot.now_ms(), cut_ms + 500);
  }
}

TEST(Ev3Leg, IsInterruptedByARestart) {
  for (const sim::WireSpec& link : {kBluetooth, kUsb}) {
    Robot robot(link);
    robot.at(700, [&] { robot.brick.restart(); });
    EXPECT_EQ(robot.driver.drive(travel(8, 8)).end, LegEnd::kInterrupted);
    robot.win();
  }
}

TEST(Ev3Leg, RefusesMorePegsThanItCanCount) {
  EXPECT_EQ(error_from([] { return Robot().driver.drive(travel(61, 0)); }).code(), "leg_too_long");
}

TEST(Ev3Connection, NamesTheLinkAndTheFirmware) {
  EXPECT_EQ(Robot(kBluetooth).driver.connect().description, "EV3 on Bluetooth, firmware V1.04H");
  EXPECT_EQ(Robot(kUsb).driver.connect().description, "EV3 on USB, firmware V1.04H");
}

TEST(Ev3Connection, GetsPastHalfAFrameThatAnotherProgramLeft) {
  Robot robot;
  robot.wire.write(from_hex("F0 03 01 00 00"));
  EXPECT_EQ(robot.connection_error().code(), "no_error");
}

TEST(Ev3Connection, GivesBluetoothSecondsToCallTheBrickUnlessStopped) {
  Robot slow(bluetooth(4000));
  EXPECT_EQ(slow.connection_error().code(), "no_error");
  EXPECT_EQ(slow.tap.openings, 1);

  Robot absent;
  absent.wire.set_cut(true);
  absent.at(100, [&] { absent.stop.raise(); });
  EXPECT_EQ(absent.connection_error().code(), "stopped");
  EXPECT_LT(absent.now_ms(), 2000);
}

TEST(Ev3Connection, TellsSilenceFromAnotherDevice) {
  Robot robot;
  robot.tap.on_read = [](Bytes& bytes) { bytes = from_hex("55 FF 00 E7 18"); };
  EXPECT_EQ(robot.connection_error().code(), "wrong_device");
  robot.wire.set_cut(true);
  EXPECT_EQ(robot.connection_error().code(), "link_lost");
  EXPECT_CONTAINS(robot.connection_error().what(), "paired");
}

TEST(Ev3Connection, NamesWhatIsUnpluggedOrMisplaced) {
  Robot robot;
  robot.brick.plug_sensor(1, Part::kNone);
  EXPECT_EQ(robot.connection_error().code(), "sensor_unplugged");
  EXPECT_CONTAINS(robot.connection_error().what(), "Y axis on port 2");
  robot.brick.plug_sensor(1, Part::kColour);
  EXPECT_EQ(robot.connection_error().code(), "wrong_sensor");
  robot.brick.plug_motor(2, Part::kNone);
  EXPECT_EQ(robot.connection_error().code(), "motor_unplugged");
  EXPECT_CONTAINS(robot.connection_error().what(), "pliers on port C");
  robot.plant.set_battery(6.4);
  EXPECT_EQ(robot.connection_error().code(), "battery_flat");
  EXPECT_CONTAINS(robot.connection_error().what(), "6.4 V");
}

TEST(Ev3Connection, NeedsALightSensorOnlyToLook) {
  for (const bool after_connecting : {false, true}) {
    Robot robot;
    if (after_connecting) robot.driver.connect();
    robot.brick.plug_sensor(2, Part::kNone);
    hal::Leg look = travel(1, 0, true);
    const hal::LegReport report = robot.driver.drive(travel(1, 1));
    EXPECT_EQ(report.end, LegEnd::kDone);
    for (const hal::Motor axis : {kX, kY}) look.slid[axis] = report.axes[axis].slid;
    const Error error = error_from([&] { return robot.driver.drive(look); });
    EXPECT_EQ(error.code(), "sensor_unplugged");
    EXPECT_CONTAINS(error.what(), "light sensor on port 3");
  }
}

TEST(Ev3Connection, TakesTheCentreButtonForRun) {
  Robot robot;
  robot.brick.plug_sensor(3, Part::kNone);
  robot.driver.connect();
  robot.brick.press_run();
  EXPECT_TRUE(robot.driver.run_pressed());
  EXPECT_FALSE(robot.driver.run_pressed());
}

}  // namespace
}  // namespace ttt::test
