// These tests hold the frames, the assembler and the emulated brick to bytes from LEGO's firmware sources, from logs of
// real bricks (ev3-python3) and from Scratch's EV3 extension.

#include <stdexcept>

#include "hal/ev3/leg_program.hpp"
#include "hal/ev3/move_slice.hpp"
#include "tests/ev3/wired_brick.hpp"

namespace ttt::test {
namespace {

using namespace hal::ev3;
using hal::kX;
using hal::kY;

constexpr Variable kByte = global(Type::k8, 0);
constexpr Variable kLong = global(Type::k32, 0);

const std::string kNop = "06 00 2A 00 00 00 00 01";
const std::string kNopReply = "03 00 2A 00 02";
const std::string kRejected = "03 00 2A 00 04";
const std::string kStartA = "0C 00 2A 00 80 00 00 A4 00 01 14 A6 00 01";
const std::string kCoastA = "09 00 2A 00 80 00 00 A3 00 01 00";
const std::string kPercentOf1 = "0B 00 2A 00 00 01 00 9A 00 00 00 00 60";
const std::string kFourTypes = "09 00 2A 00 00 05 00 98 04 60 64";
const std::string kBattery = "0E 00 2A 00 00 09 00 81 01 60 81 02 64 81 12 68";
const std::string kTouch = "0D 00 2A 00 00 04 00 99 1D 00 00 10 00 01 60";
const std::string kClear = "09 00 2A 00 80 00 00 99 1A 00 00";
const std::string kBumps = "0D 00 2B 00 00 04 00 99 1D 00 00 10 01 01 60";
const std::string kColourOf2 = "0D 00 2A 00 00 04 00 99 1C 00 01 1D 02 01 60";
const std::string kTurnB = "11 00 2F 00 00 00 00 AE 00 02 3B 0F 81 3C 0F 01 AA 00 02";
const std::string kTone = "0F 00 2A 00 80 00 00 94 01 81 64 82 75 05 82 E8 03";
const std::string kTimedA = "12 00 00 00 80 00 00 AF 00 01 81 32 81 32 82 90 01 81 32 01";
const std::string kAllTypes = "0B 00 00 00 00 21 00 98 81 20 60 E1 20";
/// This command runs motor A at half power until four edges on port 1 or 3,000 ms, then brakes.
const std::string kLoop =
    "36 00 01 00 00 08 20 99 1A 00 00 AD 00 01 81 32 00 82 B8 0B 00 01 99 19 00 00 40 99 1F 00 00 44 13 40 44 40 3E 40 "
    "60 87 64 7A 60 04 07 66 64 82 B8 0B 81 E2 A3 00 01 01";

std::string framed(const Assembler& code, int globals, bool wants_reply = true, std::uint16_t counter = 0x2A) {
  return to_hex(frame(counter, {.code = code.code(), .globals = globals, .wants_reply = wants_reply}));
}

TEST(Assembler, WritesTheGoldenCommands) {
  using A = Assembler;
  EXPECT_EQ(framed(A().emit(Op::kNop), 0), kNop);
  EXPECT_EQ(framed(A().emit(Op::kOutputPower, {0, 1, 20}).emit(Op::kOutputStart, {0, 1}), 0, false), kStartA);
  EXPECT_EQ(framed(A().emit(Op::kOutputStop, {0, 1, kCoast}), 0, false), kCoastA);
  EXPECT_EQ(framed(A().emit(Op::kReadPercent, {0, 0, 0, 0, kByte}), 1), kPercentOf1);
  EXPECT_EQ(framed(A().emit(Op::kDeviceList, {4, kByte, global(Type::k8, 4)}), 5), kFourTypes);
  EXPECT_EQ(framed(A().emit(Op::kBatteryVolts, {kLong})
                       .emit(Op::kBatteryAmperes, {global(Type::kFloat, 4)})
                       .emit(Op::kBatteryPercent, {global(Type::k8, 8)}),
                   9),
            kBattery);
  EXPECT_EQ(framed(A().emit(Op::kReadySi, {0, 0, 16, 0, 1, kLong}), 4), kTouch);
  EXPECT_EQ(framed(A().emit(Op::kClearChanges, {0, 0}), 0, false), kClear);
  EXPECT_EQ(framed(A().emit(Op::kReadySi, {0, 0, 16, 1, 1, kLong}), 4, true, 0x2B), kBumps);
  EXPECT_EQ(framed(A().emit(Op::kReadyRaw, {0, 1, 29, 2, 1, kLong}), 4), kColourOf2);
  EXPECT_EQ(framed(A().emit(Op::kStepSpeed, {0, 2, -5, 15, 60, 15, 1}).emit(Op::kOutputReady, {0, 2}), 0, true, 0x2F),
            kTurnB);
  EXPECT_EQ(framed(A().emit(Op::kTone, {100, 1397, 1000}), 0, false), kTone);
  EXPECT_EQ(framed(A().emit(Op::kTimeSpeed, {0, 1, 50, 50, 400, 50, 1}), 0, false, 0), kTimedA);
  EXPECT_EQ(framed(A().emit(Op::kDeviceList, {32, kByte, global(Type::k8, 32)}), 33, true, 0), kAllTypes);
}

TEST(Assembler, WritesTheGoldenLoop) {
  constexpr Variable kChanges = local(Type::kFloat, 0);
  constexpr Variable kMoreChanges = local(Type::kFloat, 4);
  constexpr Variable kElapsed = global(Type::k32, 4);
  Assembler code;
  const Label again = code.label();
  code.emit(Op::kClearChanges, {0, 0}).emit(Op::kTimePower, {0, 1, 50, 0, 3000, 0, kBrake});
  code.place(again);
  code.emit(Op::kGetChanges, {0, 0, kChanges}).emit(Op::kGetBumps, {0, 0, kMoreChanges});
  code.add(kChanges, kChanges, kMoreChanges);
  code.set(kLong, kChanges);
  code.emit(Op::kTimerRead, {kElapsed});
  code.when(kLong < 4, [&] { code.jump_if(kElapsed < 3000, again); });
  code.emit(Op::kOutputStop, {0, 1, kBrake});

  // The golden loop spends two bytes on its jump of -30, and one is enough for what is then -29.
  std::string shortest = kLoop;
  shortest.replace(shortest.find("81 E2"), 5, "23").replace(shortest.find("04 07"), 5, "04 06").replace(0, 2, "35");
  EXPECT_EQ(to_hex(frame(1, {.code = code.code(), .globals = 8, .locals = 8})), shortest);
}

TEST(Frames, AreNeverOnesThatDeafenABrick) {
  const hal::Bytes nop{1};
  EXPECT_THROW(static_cast<void>(frame(0, Command{})), std::logic_error);
  EXPECT_THROW(static_cast<void>(frame(0, {.code = nop, .globals = 1022})), std::logic_error);
  EXPECT_THROW(static_cast<void>(frame(0, {.code = nop, .locals = 64})), std::logic_error);
  EXPECT_THROW(static_cast<void>(frame(0, {.code = hal::Bytes(1018, 1)})), std::logic_error);
  EXPECT_EQ(frame(0, {.code = hal::Bytes(1017, 1), .globals = 1021, .locals = 63}).size(), 1024);
}

TEST(Frames, HoldASliceOfAnyLeg) {
  hal::Leg leg;
  leg.tuning = {.samples = 255, .start_lag_ms = 255, .settle_ms = 2000, .stroke_ms = 5000, .lamp_ms = 1000};
  leg.deadline_ms = UINT16_MAX;
  for (hal::Step& step : leg.steps) step = {hal::Step::Kind::kHome, {kMostPegs, kMostPegs}, false, 5000};
  leg.step_count = hal::kMostSteps;
  const std::vector<Task> tasks = tasks_of(leg);
  for (std::size_t first = 0; first < tasks.size(); ++first) {
    const Command slice = slice_command(leg, std::span(tasks).subspan(first), static_cast<int>(first), INT16_MAX - 1);
    EXPECT_LE(kCommandHeader + slice.code.size(), kLargestFrame);
  }
}

TEST(Frames, HoldASliceOfAnyMove) {
  const hal::AxisMove axis{-100, 99, 254, UINT16_MAX, UINT16_MAX, UINT16_MAX};
  const hal::Move move{{axis, axis}, 255, UINT16_MAX, hal::Move::Work::kLook, -100, UINT16_MAX, 255, UINT16_MAX};
  EXPECT_LE(kCommandHeader + moves::slice_command(move, INT16_MAX - 1).code.size(), kLargestFrame);
}

TEST(ReplyFinder, ReadsTheGoldenReplies) {
  ReplyFinder finder;
  finder.add_stream(from_hex("0C 00 2A 00 02 7C 03 F1 40 40 07 3B 3E 64  07 00 2B 00 02 00 00 40 41"));
  const Reply battery = finder.take(0x2A, 9).value();
  EXPECT_NEAR(battery.real(kLong), 7.53, 0.005);
  EXPECT_NEAR(battery.real(global(Type::kFloat, 4)), 0.18, 0.005);
  EXPECT_EQ(battery.integer(global(Type::k8, 8)), 100);
  EXPECT_EQ(finder.take(0x2B, 4).value().real(kLong), 12);
  finder.add_stream(from_hex("07 00 2A 00 02 03 00 00 00  08 00 2A 00 02 7E 7E 7E 7D 00"));
  EXPECT_EQ(finder.take(0x2A, 4).value().integer(kLong), 3);
  EXPECT_EQ(finder.take(0x2A, 5).value().integer(global(Type::k8, 3)), static_cast<int>(PortDevice::kUnknown));
}

TEST(ReplyFinder, PassesOverStaleAndTornRepliesAndWaitsForAWholeOne) {
  ReplyFinder finder;
  for (const std::uint8_t byte : from_hex("F1 40 40  05 00 29 00 02 01 00  05 00 29  05 00 2A 00 02 FE")) {
    finder.add_stream(std::array{byte});
    EXPECT_FALSE(finder.take(0x2A, 2));
  }
  finder.add_stream(from_hex("FF"));
  EXPECT_EQ(finder.take(0x2A, 2).value().integer(global(Type::k16, 0)), -2);
}

TEST(ReplyFinder, KnowsBothFormsOfAnError) {
  ReplyFinder finder;
  finder.add_stream(from_hex(kRejected + " 05 00 2B 00 04 01 02"));
  EXPECT_FALSE(finder.take(0x2A, 2).value().accepted);
  EXPECT_FALSE(finder.take(0x2B, 2).value().accepted);
}

TEST(ReplyFinder, TrimsAUsbReportByItsLength) {
  hal::Bytes report = from_hex(kNopReply + " 03 00 2B 00 02");
  report.resize(1024);
  ReplyFinder finder;
  finder.add_reports(report);
  EXPECT_TRUE(finder.take(0x2A, 0));
  EXPECT_FALSE(finder.take(0x2B, 0));
}

class EmulatedBrick : public testing::Test, protected WiredBrick {
 protected:
  /// Sends a frame, and returns what the brick answers within the time.
  std::string exchange(const std::string& frame, int timeout_ms = 20) {
    wire.write(from_hex(frame));
    return to_hex(wire.read(hal::Milliseconds(timeout_ms)));
  }

  Reply run(const std::string& code, int globals = 4, int locals = 0) {
    return reply_to(to_hex(frame(0x2A, {from_hex(code), globals, locals})), 0x2A, globals);
  }

  Reply reply_to(const std::string& frame, std::uint16_t counter, int globals) {
    ReplyFinder finder;
    finder.add_stream(from_hex(exchange(frame, 4000)));
    return finder.take(counter, globals).value();
  }

  int result_of(const std::string& code) { return run(code, 4, 63).integer(kLong); }

  /// The switch on port 1 changes, and stays so for a while.
  void set_switch(bool pressed, int time_ms = 30) {
    plant.carriage(kX).set_stuck(pressed);
    wait(time_ms);
  }

  std::pair<int, int> changes_and_bumps() {
    const Reply reply = run("99 19 00 00 60 99 1F 00 00 64", 8);
    return {static_cast<int>(reply.real(kLong)), static_cast<int>(reply.real(global(Type::kFloat, 4)))};
  }
};

TEST_F(EmulatedBrick, GivesTheGoldenReplies) {
  EXPECT_EQ(exchange(kNop), kNopReply);
  EXPECT_EQ(exchange("0C 00 2A 00 00 04 00 3A 83 01 00 00 00 60"), "07 00 2A 00 02 01 00 00 00");
  EXPECT_EQ(exchange(kTouch), "07 00 2A 00 02 00 00 80 3F");
  set_switch(false);
  EXPECT_EQ(exchange(kPercentOf1), "04 00 2A 00 02 00");

  EXPECT_EQ(exchange(kClear), "");
  for (int change = 0; change < 24; ++change) set_switch(change % 2 == 0);
  EXPECT_EQ(exchange(kBumps), "07 00 2B 00 02 00 00 40 41");

  plant.set_battery(7.5316753);
  const std::string battery = exchange(kBattery);
  EXPECT_EQ(battery.substr(0, 26), "0C 00 2A 00 02 7C 03 F1 40");
  EXPECT_EQ(battery.substr(39), "64");

  // Nothing on this table is green, which is 3. The sensor is in the dark, which is 0.
  brick.plug_sensor(1, PortDevice::kColour);
  plant.carriage(kY).set_stuck(false);
  EXPECT_EQ(exchange(kColourOf2, 1200), "07 00 2A 00 02 00 00 00 00");

  for (const std::size_t port : {0U, 1U, 2U}) brick.plug_sensor(port, PortDevice::kNone);
  brick.plug_sensor(3, PortDevice::kUnknown);
  EXPECT_EQ(exchange(kFourTypes), "08 00 2A 00 02 7E 7E 7E 7D 00");
}

TEST_F(EmulatedBrick, DoesWhatTheGoldenCommandsSay) {
  EXPECT_EQ(exchange(kStartA), "");
  wait(1000);
  EXPECT_NEAR(plant.carriage(kX).speed_mm_per_s(), 0.2 * 150, 1.5) << "a motor outlives the command that started it";
  exchange(kCoastA);
  EXPECT_TRUE(plant.motors_stopped());

  exchange(kTimedA, 490);
  EXPECT_EQ(run("A9 00 01 60").integer(kByte), 1) << "the move of 500 ms is still under way";
  wait(20);
  EXPECT_EQ(run("A9 00 01 60").integer(kByte), 0);

  EXPECT_EQ(exchange(kTurnB, 4000), "03 00 2F 00 02");
  EXPECT_NEAR(result_of("B3 00 01 60"), -90, 2) << "GET_COUNT takes B's number, 1, and not its mask, 2";

  exchange(kTone);
  EXPECT_EQ(plant.notes().back(), (hal::Note{1397, 1000}));
}

TEST_F(EmulatedBrick, AnswersScratchsPolls) {
  const hal::Bytes types = reply_to(kAllTypes, 0, 33).globals;
  EXPECT_EQ(to_hex({types.begin(), types.begin() + 5}), "10 10 1D 10 7E");
  EXPECT_EQ(to_hex({types.begin() + 16, types.begin() + 20}), "07 07 08 7E");

  exchange(kTimedA, 600);
  const Reply values = reply_to(
      "2E 00 00 00 00 20 00 9D 00 00 00 00 E1 00 9D 00 01 00 00 E1 04 9D 00 02 00 01 E1 08 B3 00 00 E1 10 B3 00 01 E1 "
      "14 B3 00 02 E1 18 B3 00 03 E1 1C",
      0, 32);
  EXPECT_EQ(values.real(global(Type::kFloat, 4)), 1);
  EXPECT_GT(values.integer(global(Type::k32, 16)), 200);
  EXPECT_EQ(values.integer(global(Type::k32, 20)), 0);
}

TEST_F(EmulatedBrick, RunsTheGoldenLoopUntilFourEdges) {
  world.every_tick([this] { plant.carriage(kX).set_stuck(now_ms() / 200 % 2 == 1); });
  plant.carriage(kX).set_stuck(false);
  const Reply reply = reply_to(kLoop, 1, 8);
  EXPECT_EQ(reply.integer(kLong), 4);
  EXPECT_NEAR(reply.integer(global(Type::k32, 4)), 800, 10) << "the switch is sampled every 10 ms";
  wait(1000);
  EXPECT_EQ(plant.carriage(kX).belt_mm_per_s(), 0);
}

TEST_F(EmulatedBrick, RunsTheGoldenLoopIntoAJam) {
  plant.carriage(kX).set_traction(0);
  EXPECT_EQ(exchange(kLoop, 4000), "0B 00 01 00 02 00 00 00 00 B8 0B 00 00");
  wait(1000);
  EXPECT_EQ(plant.carriage(kX).belt_mm_per_s(), 0);
}

TEST_F(EmulatedBrick, TakesEveryFormOfParameter) {
  for (const char* const minus_two : {"3E", "81 FE", "82 FE FF", "83 FE FF FF FF"}) {
    EXPECT_EQ(result_of(fmt::format("3A {} 60", minus_two)), -2) << minus_two;
  }
  EXPECT_EQ(result_of("3A 84 41 42 00 60"), 0x4241);
  for (int value = 1; const char* const variable : {"48", "C1 08", "C2 08 00", "C3 08 00 00 00"}) {
    ++value;
    EXPECT_EQ(result_of(fmt::format("3A {:02X} {} 3A 48 60", value, variable)), value) << variable;
  }
  for (int value = 10; const char* const variable : {"60", "E1 00", "E2 00 00", "E3 00 00 00 00"}) {
    ++value;
    EXPECT_EQ(result_of(fmt::format("3A {:02X} {}", value, variable)), value) << variable;
  }
  EXPECT_EQ(run("99 81 05 00 00 60 61").integer(kByte), 16) << "a subcode is a parameter too";
}

TEST_F(EmulatedBrick, CalculatesAsTheFirmwareDoes) {
  EXPECT_EQ(result_of("3E 83 00 00 40 41 60"), 12);
  EXPECT_EQ(result_of("3E 0C 60"), 0) << "a constant is not converted to a float";
  EXPECT_EQ(result_of("32 81 80 60"), INT32_MIN) << "no value stays no value";
  EXPECT_EQ(run("38 82 00 10 60").integer(kByte), 127);
  EXPECT_EQ(run("10 81 7F 02 60").integer(kByte), -127);
  EXPECT_EQ(result_of("16 03 05 60"), -2);
  EXPECT_EQ(to_hex(run("46 01 02 60 4A 01 02 61 4E 02 02 62 52 02 02 63 56 02 02 64 5A 01 02 65", 6).globals),
            "01 00 01 00 01 00");
}

TEST_F(EmulatedBrick, TakesJumpsOfEveryLengthFromTheAssembler) {
  for (const int padding : {0, 18, 19, 20, 21, 22, 27, 28, 29, 112, 113, 114, 115, 116, 123, 124, 125, 700}) {
    Assembler code;
    const Label again = code.label();
    code.set(kLong, 0);
    code.place(again);
    code.when(kLong < 3, [&] {
      code.add(kLong, kLong, 1);
      for (int count = 0; count < padding; ++count) code.emit(Op::kNop);
      code.jump(again);
    });
    EXPECT_EQ(result_of(to_hex(code.code())), 3) << padding;
  }
}

TEST_F(EmulatedBrick, KeepsGlobalsButClearsLocals) {
  EXPECT_EQ(result_of("3A 07 60 3A 09 40"), 7);
  EXPECT_EQ(result_of("01"), 7);
  EXPECT_EQ(result_of("3A 40 60"), 0);
  EXPECT_EQ(result_of("3A 05 64 3A 40 60"), 5) << "an offset past the globals is not checked";
  brick.restart();
  wait(1000);
  EXPECT_EQ(result_of("01"), 0);
}

TEST_F(EmulatedBrick, RejectsAWholeCommandForOneFlaw) {
  for (const char* const flaw : {"35 01 61", "3A 01 62", "3F 00 41", "FF", "3A 01", "99 5D"}) {
    EXPECT_FALSE(run(fmt::format("A4 00 01 14 A6 00 01 {}", flaw), 8).accepted) << flaw;
    EXPECT_TRUE(plant.motors_stopped());
  }
  EXPECT_EQ(exchange("08 00 2A 00 00 02 00 40 81 50"), "05 00 2A 00 04 00 00") << "an error may carry the globals";
  EXPECT_EQ(exchange(kNop), kNopReply);
}

TEST_F(EmulatedBrick, GoesDeafAfterAnEmptyCommandOrTooManyGlobals) {
  for (const char* const command : {"05 00 2A 00 00 00 00", "06 00 2A 00 00 FE 03 01"}) {
    EXPECT_EQ(exchange(command), kRejected);
    wire.open({});
    EXPECT_EQ(exchange(kNop, 2000), "");
    brick.restart();
    wait(1000);
    EXPECT_EQ(exchange(kNop), kNopReply);
  }
}

TEST_F(EmulatedBrick, MakesAStopWaitForTheRunningCommand) {
  plant.carriage(kX).set_traction(0);
  exchange(kLoop);
  EXPECT_EQ(exchange(kCoastA + " " + kNop, 2900), "");
  EXPECT_TRUE(plant.powered(kX));
  wait(200);
  EXPECT_TRUE(exchange("").ends_with(kNopReply));
}

TEST_F(EmulatedBrick, StaysOutOfStepAfterALostByteUntilThePortIsReopened) {
  wire.lose_next_byte();
  EXPECT_EQ(exchange(kNop), "");
  EXPECT_EQ(exchange(kNop), "");
  wire.open({});
  EXPECT_EQ(exchange(kNop), kNopReply);
}

TEST_F(EmulatedBrick, StartsTimerReadAfreshButNotTheClockOfTimerWait) {
  const int first = result_of("85 00 60");
  wait(1000);
  EXPECT_NEAR(result_of("85 00 60") - first, 1000, 10);
  EXPECT_NEAR(result_of("85 82 2C 01 40 86 40 87 60"), 300, 5);
}

TEST_F(EmulatedBrick, CountsAPressAsABumpOrAChangeByTheKindOfSensor) {
  for (const auto& [part, counts] : {std::pair{PortDevice::kTouch, std::pair{0, 1}}, {PortDevice::kNxtTouch, {1, 0}}}) {
    brick.plug_sensor(0, part);
    set_switch(false);
    set_switch(true);
    EXPECT_EQ(changes_and_bumps(), counts);
  }
  brick.plug_sensor(0, PortDevice::kNone);
  EXPECT_EQ(changes_and_bumps(), std::pair(0, 0));
  EXPECT_EQ(exchange(kPercentOf1), "04 00 2A 00 02 00");
}

TEST_F(EmulatedBrick, MissesSomeContactsShorterThanTenMilliseconds) {
  set_switch(false);
  exchange(kClear);
  for (int contact = 0; contact < 10; ++contact) {
    set_switch(true, 4);
    set_switch(false, 27);
  }
  EXPECT_EQ(changes_and_bumps(), std::pair(4, 4));
}

TEST_F(EmulatedBrick, WaitsForAModeChangeOnlyIfAskedTo) {
  EXPECT_EQ(run("9A 00 02 00 01 60").integer(kByte), INT8_MIN);
  EXPECT_GT(run("99 1B 00 02 00 01 01 60").integer(kByte), 0);
  EXPECT_GT(now_ms(), 300);
}

}  // namespace
}  // namespace ttt::test
