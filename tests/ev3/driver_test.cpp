// These tests cover what is special to the EV3's driver. tests/devices holds it to the contract of every device.

#include "tests/ev3/robot.hpp"

namespace ttt::test {
namespace {

constexpr double kPegTimeMs = 1000.0 * 32 / 150;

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
    robot.host_end.on_write = [&](Bytes&) { robot.wait(random.below(131)); };
    EXPECT_LE(robot.win(), 16);
    EXPECT_EQ(robot.host_end.openings, 1);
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
    (seed % 2 == 0 ? robot.host_end.on_read : robot.host_end.on_write) = lose_one;
    robot.win();
    EXPECT_LE(countdown, 0);
  }
}

TEST(Ev3Turn, WorksWithNxtSensors) {
  for (const PortDevice light : {PortDevice::kNxtLight, PortDevice::kNxtColour}) {
    Robot robot;
    robot.brick.plug_sensor(0, PortDevice::kNxtTouch);
    robot.brick.plug_sensor(1, PortDevice::kNxtTouch);
    robot.brick.plug_sensor(2, light);
    robot.win();
  }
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

TEST(Ev3Leg, EitherRidesOutALateCommandOrSaysThatItWasInterrupted) {
  std::array<int, 2> ends{};
  for (int delay_ms = 90; delay_ms < 700; delay_ms += delay_ms < 170 ? 4 : 130) {
    for (int late = 3; late <= 10; ++late) {
      SCOPED_TRACE(fmt::format("command {} is {} ms late", late, delay_ms));
      Robot robot;
      robot.host_end.on_write = [&, count = 0](Bytes&) mutable { robot.wait(++count == late ? delay_ms : 0); };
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

TEST(Ev3Leg, LeavesNoMotorHoldingItsPositionHoweverItEnds) {
  for (const std::string_view ending : {"done", "stop", "deadline", "link cut"}) {
    Robot robot;
    hal::Leg leg = travel(8, 8);
    if (ending == "stop") robot.at(600, [&] { robot.stop.raise(); });
    if (ending == "deadline") leg.deadline_ms = 700;
    if (ending == "link cut") robot.at(600, [&] { robot.wire.set_cut(true); });
    int last_powered_ms = 0;
    robot.world.every_tick([&] { last_powered_ms = robot.plant.motors_stopped() ? last_powered_ms : robot.now_ms(); });
    static_cast<void>(error_from([&] { return robot.driver.drive(leg); }));
    robot.wait(1000);
    EXPECT_GT(last_powered_ms, 600) << ending;
    EXPECT_LT(last_powered_ms, ending == "done" ? 2100 : 1100) << ending;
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

TEST(Ev3Connection, OpensBluetoothAgainAfterAHangUp) {
  for (const double disconnect_ms : {20, 150, 1200, 4000}) {
    sim::WireSpec link = kBluetooth;
    link.disconnect_ms = disconnect_ms;
    Robot robot(link);
    robot.wire.open({});  // Another program has only just closed the port.
    EXPECT_EQ(robot.connection_error().code(), "no_error") << disconnect_ms;
  }
}

TEST(Ev3Connection, GivesUpOnAPortThatIsAlwaysHungUp) {
  Robot robot;
  robot.host_end.on_write = [](Bytes&) { throw fault("link_lost", "The port has gone.", ""); };
  const Error error = robot.connection_error();
  EXPECT_EQ(error.code(), "link_lost");
  EXPECT_CONTAINS(error.what(), "paired");
  EXPECT_LT(robot.now_ms(), 5000);
}

TEST(Ev3Connection, NamesAUsbLinkWithShortReportsAndSendsItNoLongOne) {
  Robot robot(kUsb, {}, 1, {.usb_report_size = 64});
  robot.host_end.on_write = [](Bytes& report) { EXPECT_EQ(report.size(), 65); };
  const Error error = robot.connection_error();
  EXPECT_EQ(error.code(), "usb_too_slow");
  EXPECT_CONTAINS(error.what(), "64 bytes");
  EXPECT_CONTAINS(error.what(), "hub");
}

TEST(Ev3Connection, OverwritesNoUsbReportThatTheBrickIsSlowToRead) {
  for (const int pickup_ms : {12, 40}) {
    for (Seed seed = 0; seed < 4; ++seed) {
      Robot robot(kUsb, {}, seed, {.longest_usb_pickup_ms = pickup_ms});
      robot.win();
      EXPECT_EQ(robot.host_end.openings, 1) << pickup_ms << " ms, seed " << seed;
    }
  }
}

TEST(Ev3Connection, GivesBluetoothSecondsToCallTheBrickUnlessStopped) {
  Robot slow(bluetooth(4000));
  EXPECT_EQ(slow.connection_error().code(), "no_error");
  EXPECT_EQ(slow.host_end.openings, 1);

  Robot absent;
  absent.wire.set_cut(true);
  absent.at(100, [&] { absent.stop.raise(); });
  EXPECT_EQ(absent.connection_error().code(), "stopped");
  EXPECT_LT(absent.now_ms(), 2000);
}

TEST(Ev3Connection, TellsSilenceFromAnotherDevice) {
  Robot robot;
  robot.host_end.on_read = [](Bytes& bytes) { bytes = from_hex("55 FF 00 E7 18"); };
  EXPECT_EQ(robot.connection_error().code(), "wrong_device");
  robot.wire.set_cut(true);
  EXPECT_EQ(robot.connection_error().code(), "link_lost");
  EXPECT_CONTAINS(robot.connection_error().what(), "paired");
}

TEST(Ev3Connection, NeedsTouchSensorsOnlyToCountPegs) {
  Robot robot;
  for (const std::size_t port : {0U, 1U}) robot.brick.plug_sensor(port, PortDevice::kNone);
  robot.driver.connect();
  EXPECT_EQ(robot.driver.rotate({.axes = {{{120}, {}}}, .then = {.settle_ms = 100, .deadline_ms = 2000}}).then.end,
            LegEnd::kDone);
  EXPECT_NEAR(robot.plant.grip_point().x, 36, 1);
  hal::Move shut{.work = hal::Move::Work::kStroke, .pliers_percent = -100, .work_ms = 500, .deadline_ms = 2000};
  EXPECT_EQ(robot.driver.move(shut).end, LegEnd::kDone);
  EXPECT_EQ(robot.plant.jaws(), 0);
  shut.axes[kX].power_percent = 100;
  EXPECT_EQ(error_from([&] { return robot.driver.move(shut); }).code(), "sensor_unplugged");
  EXPECT_EQ(error_from([&] { return robot.driver.drive(travel(1, 1)); }).code(), "sensor_unplugged");
}

TEST(Ev3Connection, NamesWhatIsUnpluggedOrMisplaced) {
  Robot robot;
  robot.brick.plug_sensor(1, PortDevice::kNone);
  EXPECT_EQ(robot.connection_error().code(), "sensor_unplugged");
  EXPECT_CONTAINS(robot.connection_error().what(), "Y axis on port 2");
  robot.brick.plug_sensor(1, PortDevice::kColour);
  EXPECT_EQ(robot.connection_error().code(), "wrong_sensor");
  robot.brick.plug_motor(2, PortDevice::kNone);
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
    robot.brick.plug_sensor(2, PortDevice::kNone);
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
  robot.brick.plug_sensor(3, PortDevice::kNone);
  robot.driver.connect();
  robot.brick.press_run();
  EXPECT_TRUE(robot.driver.run_pressed());
  EXPECT_FALSE(robot.driver.run_pressed());
}

}  // namespace
}  // namespace ttt::test
