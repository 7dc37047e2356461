// These test frames, the link, the assembler and the emulated brick against bytes that nqc and LEGO's firmware are
// known to send.

#include <gtest/gtest.h>

#include "hal/rcx/frame.hpp"
#include "tests/rcx/rig.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {
namespace {

using namespace hal::rcx;
using hal::Bytes;
using sim::rcx::Firmware;

/// Runs motor A until variable 1 has counted down presses of sensor 0. Variable 2 ends as 2, or as 3 after a stall.
const char* const kPegTask =
    "14 02 02 01 00 a1 00 21 81 27 2e 27 0a 85 42 01 13 00 00 03 27 34 95 c2 09 01 00 00 f1 ff 27 0a "
    "85 42 01 13 00 00 03 27 21 95 c2 09 00 00 00 f1 ff 34 01 02 01 00 a1 00 95 02 00 01 00 01 cd ff "
    "21 41 14 02 02 02 00 27 08 21 41 14 02 02 03 00";

TEST(RcxFrame, IsWhatNqcSends) {
  const std::vector<std::pair<std::string, std::string>> golden{
      {"10", "10 ef 10 ef"},
      {"18", "18 e7 18 e7"},
      {"30", "30 cf 30 cf"},
      {"15 01 03 05 07 0b", "15 ea 01 fe 03 fc 05 fa 07 f8 0b f4 30 cf"},
      {"12 09 02", "12 ed 09 f6 02 fd 1d e2"},
      {"21 81", "21 de 81 7e a2 5d"},
      {"21 47", "21 de 47 b8 68 97"},
      {"e1 01", "e1 1e 01 fe e2 1d"},
      {"13 07 02 07", "13 ec 07 f8 02 fd 07 f8 23 dc"},
      {"32 02 03", "32 cd 02 fd 03 fc 37 c8"},
      {"42 00 40", "42 bd 00 ff 40 bf 82 7d"},
      {"d1 00", "d1 2e 00 ff d1 2e"},
      {"14 00 02 ff ff", "14 eb 00 ff 02 fd ff 00 ff 00 14 eb"},
      {"51 01", "51 ae 01 fe 52 ad"},
      {"59 01", "59 a6 01 fe 5a a5"},
      {"23 b8 01 32", "23 dc b8 47 01 fe 32 cd 0e f1"},
      {"91 04", "91 6e 04 fb 95 6a"},
      {"71 00", "71 8e 00 ff 71 8e"},
      {"b1 0f", "b1 4e 0f f0 c0 3f"},
      {"f7 07", "f7 08 07 f8 fe 01"}};
  sim::rcx::Receiver receiver;
  for (const auto& [payload, wire] : golden) {
    EXPECT_EQ(to_hex(frame(from_hex(payload))), "55 ff 00 " + wire);
    std::optional<Bytes> received;
    for (const std::uint8_t byte : from_hex("55 ff 00 " + wire)) received = receiver.receive(byte);
    EXPECT_EQ(received, from_hex(payload));
  }
}

std::string reply_in(const std::string& received, const std::string& request, std::size_t size) {
  const std::optional<Bytes> data = find_reply(from_hex(received), frame(from_hex(request)), size);
  return data ? to_hex(*data) : "none";
}

TEST(RcxFrame, RepliesAreFoundBehindEchoesAndBrokenHeaders) {
  const std::string body = "cf 30 28 d7 23 dc 1a e5";
  for (const char* before : {"55 ff 00 ", "ff 00 ", "00 ", "55 ff 00 30 cf 30 cf 55 ff 00 ", "13 00 cf 55 ff 00 "}) {
    EXPECT_EQ(reply_in(before + body, "30", 2), "28 23") << before;
  }
  EXPECT_EQ(reply_in(body, "30", 2), "none");
  EXPECT_EQ(reply_in("55 ff 00 " + body, "38", 2), "none");
  EXPECT_EQ(reply_in("55 ff 00 e5 1a 4f b0 00 ff 34 cb", "1a 03 00", 2), "4f 00");
  EXPECT_EQ(reply_in(to_hex(frame(from_hex("ed aa ff"))), "12 00 00", 2), "aa ff");  // It holds a false header.
}

TEST(RcxFrame, NoDamagedReplyIsAccepted) {
  const Bytes request = frame(from_hex("30"));
  const Bytes valid = from_hex("00 cf 30 28 d7 23 dc 1a e5");
  for (std::size_t at = 0; at < valid.size(); ++at) {
    Bytes received = valid;
    for (int flips = 1; flips < 256; ++flips) {
      received[at] = low(valid[at] ^ flips);
      EXPECT_FALSE(find_reply(received, request, 2));
    }
    received.erase(received.begin() + static_cast<std::ptrdiff_t>(at));
    EXPECT_FALSE(find_reply(received, request, 2));
  }
}

TEST(RcxFrame, AnEchoThatSpellsAReplyIsNotOne) {
  const Bytes request = frame(from_hex("45 01 00 05 00 ff ba 00 ba 01 74"));
  for (std::size_t size = 0; size <= request.size(); ++size) {
    EXPECT_FALSE(find_reply(ByteView(request).first(size), request, 1)) << size;
  }
}

TEST(RcxAssembler, EncodesAsNqcDoes) {
  Assembler code;
  const Variable pegs{1};
  const Variable state{2};
  const auto stalled = code.label();
  const auto more = code.label();
  const auto end = code.label();
  code.set(state, 1);
  code.emit({kClearTimer, 0});
  code.emit(motor_on(hal::kX));
  code.jump(more);
  const auto peg = code.here();
  for (const int level : {1, 0}) {
    const auto check = code.label();
    code.jump(check);
    const auto again = code.here();
    code.unless({kTimer, 0}, Is::kAtMost, 19, [&] { code.jump(stalled); });
    code.place(check);
    code.jump_if(switch_of(hal::kX), Is::kEqual, level, again);
  }
  code.subtract(pegs, 1);
  code.emit({kClearTimer, 0});
  code.place(more);
  code.jump_if(pegs, Is::kAtLeast, 1, peg);
  code.emit(motor_off(hal::kX));
  code.set(state, 2);
  code.jump(end);
  code.place(stalled);
  code.emit(motor_off(hal::kX));
  code.set(state, 3);
  code.place(end);
  EXPECT_EQ(to_hex(code.finish()), kPegTask);
}

TEST(RcxAssembler, BranchesReachAnyDistance) {
  for (const int filler : {0, 22, 23, 24, 25, 26, 60}) {
    const Variable sum{0};
    Assembler code;
    const auto fill = [&] {
      for (int count = 0; count < filler; ++count) code.add(sum, 1);
    };
    code.repeat(2, fill);
    code.unless(sum, Is::kAtLeast, 0, fill);
    code.add(sum, 1000);
    RcxRig rig;
    rig.download(0, code.finish());
    rig.command("71 00");
    rig.wait(1000);
    EXPECT_EQ(rig.variable(0), 1000 + 2 * filler);
  }
}

/// Keeps what the host writes.
struct RecordingTransport : hal::Transport {
  explicit RecordingTransport(hal::Transport& to) : inner(to) {}
  void open(const hal::LineSettings& settings) override { line = settings; }
  [[nodiscard]] Kind kind() const override { return inner.kind(); }
  void write(ByteView bytes) override {
    written.push_back(to_hex({bytes.begin() + 3, bytes.end()}));
    inner.write(bytes);
  }
  [[nodiscard]] Bytes read(hal::Milliseconds timeout) override { return inner.read(timeout); }

  hal::Transport& inner;
  hal::LineSettings line;
  std::vector<std::string> written;
};

TEST(RcxLink, GreetsTogglesAndDownloadsAsNqcDoes) {
  RcxRig rig;
  RecordingTransport recorder(rig.wire);
  Link link(recorder, rig.world);
  for (int times = 0; times < 3; ++times) link.ask({kPlaySound, 1});
  download_task(link, 0, from_hex("13 07 02 07 e1 87 51 01"), rig.stop);
  const std::vector<std::string> expected{
      "10 ef 10 ef",
      "51 ae 01 fe 52 ad",
      "59 a6 01 fe 5a a5",
      "51 ae 01 fe 52 ad",
      "25 da 00 ff 00 ff 00 ff 08 f7 00 ff 2d d2",
      "45 ba 00 ff 00 ff 08 f7 00 ff 13 ec 07 f8 02 fd 07 f8 e1 1e 87 78 51 ae 01 fe dd 22 07 f8"};
  EXPECT_EQ(recorder.written, expected);
  EXPECT_EQ(rig.plant.notes().size(), 3U);
  EXPECT_EQ(recorder.line.baud, 2400);
  EXPECT_TRUE(recorder.line.odd_parity);
}

TEST(RcxLink, RunsEachCommandOnceOnANoisyLink) {
  for (const sim::WireSpec& tower : {sim::rcx::kSerialTower, sim::rcx::kUsbTower}) {
    RcxRig rig({}, tower);
    RecordingTransport recorder(rig.wire);
    Link link(recorder, rig.world);
    rig.wire.set_noise(0.01);
    for (int rounds = 1; rounds <= 300; ++rounds) {
      for (int times = 0; times < 3; ++times) link.ask({kAdd, 0, kConstant, 1, 0});
      ASSERT_EQ(link.get(Variable{0}), 3 * rounds);
      ASSERT_EQ(link.get(Variable{1}), 0);
    }
    EXPECT_GT(recorder.written.size(), 1500U + 200);
  }
}

TEST(RcxLink, IsNotTakenForARepeatByABrickThatAnotherHostUsed) {
  RcxRig rig;
  for (int hosts = 0; hosts < 3; ++hosts) Link(rig.wire, rig.world).ask({kAdd, 0, kConstant, 1, 0});
  EXPECT_EQ(rig.variable(0), 3);
}

TEST(RcxLink, ResynchronisesAfterGivingUp) {
  RcxRig rig;
  rig.command("24 00 02 01 00");
  rig.wire.set_cut(true);
  EXPECT_EQ(error_from([&] { rig.command("24 00 02 0a 00"); }).code(), "link_lost");
  rig.wire.set_cut(false);
  rig.command("24 00 02 64 00");  // Toggled twice, its opcode is the last one that the brick heard.
  EXPECT_EQ(rig.variable(0), 101);
}

TEST(RcxUsbTower, ShowsAReplyOnlyAfterASilenceAndWakesNobodyForIt) {
  RcxRig rig({}, sim::rcx::kUsbTower);
  rig.wire.write(frame(from_hex("10")));
  EXPECT_EQ(to_hex(rig.wire.read(hal::Milliseconds(110))), "") << "the reply was whole after 70 ms";
  EXPECT_EQ(to_hex(rig.wire.read(hal::Milliseconds(500))), "55 ff 00 ef 10 ef 10");
  EXPECT_EQ(rig.now_ms(), 610);
}

TEST(RcxLink, AQuestionTakes105MsAnd55MoreOnUsb) {
  for (const auto& [tower, expected_ms] : {std::pair(sim::rcx::kSerialTower, 106), {sim::rcx::kUsbTower, 159}}) {
    RcxRig rig({}, tower);
    rig.command("10");
    const int before_ms = rig.now_ms();
    EXPECT_EQ(rig.variable(0), 0);
    EXPECT_NEAR(rig.now_ms() - before_ms, expected_ms, 3);
  }
}

class RcxBrick : public testing::TestWithParam<Firmware> {
 protected:
  /// Feeds bytes straight into the brick, with no toggling, and returns all that comes back.
  std::string output_after(const Bytes& bytes) {
    for (const std::uint8_t byte : bytes) rig_.brick.receive(byte);
    return to_hex(rig_.brick.take_output());
  }
  std::string say(const std::string& payload) { return output_after(frame(from_hex(payload))); }
  static std::string reply(const std::string& payload) { return to_hex(frame(from_hex(payload))); }

  /// Starts a task that runs motor A, and counts in variable 5 for ever.
  void start_busy_task() {
    rig_.download(1, from_hex("21 81 24 05 02 01 00 27 86"));
    rig_.command("71 01");
    ASSERT_TRUE(rig_.plant.powered(hal::kX));
  }
  bool task_runs() { return rig_.variable(5) != rig_.variable(5); }
  static bool version2() { return GetParam() == Firmware::kVersion2; }

  RcxRig rig_{{.firmware = GetParam()}};
};

TEST_P(RcxBrick, AnswersAsTheFirmwareDoes) {
  rig_.plant.set_battery(9);
  rig_.wait(10);
  EXPECT_EQ(say("10"), "55 ff 00 ef 10 ef 10");
  EXPECT_EQ(say("30"), "55 ff 00 cf 30 28 d7 23 dc 1a e5");
  EXPECT_EQ(say("1a 03 00"), "55 ff 00 e5 1a 4f b0 00 ff 34 cb");
  EXPECT_EQ(say("15 01 03 05 07 0b"), reply(version2() ? "ea 00 03 00 01 00 03 02 08" : "ea 00 03 00 01 00 03 00 09"));
  EXPECT_EQ(say("12 1a 00"), version2() ? reply("ed 01 00") : "");
  EXPECT_EQ(say("1a 02 00"), "");
}

TEST_P(RcxBrick, RepeatsItsLastReplyToTheSameOpcode) {
  say("14 01 02 07 00");
  EXPECT_EQ(say("12 00 00"), reply("ed 00 00"));
  rig_.wait(35'000);
  EXPECT_EQ(say("12 00 01"), reply("ed 00 00"));
  EXPECT_EQ(say("f7 05"), "");
  EXPECT_EQ(say("f7 06"), "");
  EXPECT_EQ(say("12 00 01"), reply("ed 07 00"));
  EXPECT_EQ(say("1a 0f 00"), reply("e5 06 00"));
}

TEST_P(RcxBrick, IgnoresDamagedAndInterruptedFrames) {
  EXPECT_EQ(output_after(from_hex("55 ff 00 30 cf 31 ce")), "");
  EXPECT_EQ(output_after(from_hex("55 ff 00 30 ce 30 cf")), "");
  EXPECT_EQ(output_after(from_hex("55 ff 00 30 cf")), "");
  rig_.wait(31);
  EXPECT_EQ(output_after(from_hex("30 cf")), "");
  EXPECT_NE(say("30"), "");
}

TEST_P(RcxBrick, ChecksADownloadAsTheFirmwareDoes) {
  EXPECT_EQ(say("45 01 00 01 00 50 50"), reply("ba 06"));
  EXPECT_EQ(say("25 00 0a 00 02 00"), reply("da 02"));
  EXPECT_EQ(say("2d 00 00 00 00 70"), reply("d2 01"));
  EXPECT_EQ(say("25 00 00 00 02 00"), reply("da 00"));
  EXPECT_EQ(say("45 02 00 01 00 50 50"), "");
  EXPECT_EQ(say("4d 01 00 01 00 50 51"), reply("b2 03"));
  EXPECT_EQ(say("45 01 00 01 00 50 50"), reply("ba 00"));
  EXPECT_EQ(say("4d 00 00 01 00 50 51"), reply("b2 00"));
}

TEST_P(RcxBrick, CountsPegsAndSeesAStallWithATaskFromNqc) {
  RcxRig rig({.firmware = GetParam()}, sim::rcx::kSerialTower, {.axes = {sim::AxisSpec{.bounce_ms = 0}}});
  rig.download(0, from_hex(kPegTask));
  for (const char* command : {"32 00 01", "14 01 02 03 00", "71 00"}) rig.command(command);
  rig.wait(1500);
  EXPECT_EQ(rig.variable(2), 2);
  EXPECT_NEAR(rig.plant.grip_point().x, 16 + 3 * 32, 8);

  rig.plant.carriage(hal::kX).set_traction(0);
  for (const char* command : {"14 01 02 03 00", "71 00"}) rig.command(command);
  rig.wait(1800);
  EXPECT_TRUE(rig.plant.powered(hal::kX));
  rig.wait(300);
  EXPECT_FALSE(rig.plant.powered(hal::kX));
  EXPECT_EQ(rig.variable(2), 3);
}

TEST_P(RcxBrick, TakesItsTimeOverEachInstruction) {
  start_busy_task();
  const int before = rig_.variable(5);
  rig_.wait(6400 - 106);
  EXPECT_NEAR(rig_.variable(5) - before, 1000, 2);
}

TEST_P(RcxBrick, ItsOwnEdgeCounterLosesPegs) {
  for (const char* command : {"32 00 01", "42 00 40", "21 81"}) rig_.command(command);
  rig_.wait(2500);
  EXPECT_EQ(rig_.plant.grip_point().x, 288);
  const int edges = rig_.link.get(kSensorValue, 0);
  EXPECT_GT(edges, 2);
  EXPECT_LT(edges, 8);  // There were 17.
}

TEST_P(RcxBrick, OnlyFirmware2BrakesWhenTasksAreStopped) {
  for (const std::string command : {"81 01", "50", "91 00", "91 01"}) {
    start_busy_task();
    rig_.command(command);
    EXPECT_EQ(task_runs(), command == "91 00" && !version2()) << command;
    EXPECT_EQ(rig_.plant.powered(hal::kX), command == "81 01" || !version2()) << command;
    rig_.link.halt();
    EXPECT_TRUE(rig_.plant.motors_stopped());
  }
}

TEST_P(RcxBrick, RunStartsTask0OrElseStopsEverything) {
  rig_.download(0, from_hex("24 00 02 01 00"));
  rig_.brick.press_run();
  EXPECT_EQ(rig_.variable(0), 1);
  start_busy_task();
  rig_.brick.press_run();
  EXPECT_FALSE(task_runs());
  EXPECT_TRUE(rig_.plant.motors_stopped());
  EXPECT_EQ(rig_.variable(0), 1);
}

TEST_P(RcxBrick, KeepsTasksAndVariablesWhenSwitchedOffButNotMotorSettings) {
  for (const char* command : {"13 01 02 03", "e1 01", "32 02 03", "14 09 02 2a 00"}) rig_.command(command);
  start_busy_task();
  rig_.brick.restart();
  EXPECT_FALSE(task_runs());
  EXPECT_EQ(rig_.link.get(kMotorStatus, 0), 0x4f);
  EXPECT_EQ(rig_.link.get(kSensorType, 2), kLightSensor);
  EXPECT_EQ(rig_.variable(9), 42);
  rig_.command("71 01");
  EXPECT_TRUE(task_runs());
}

TEST_P(RcxBrick, SwitchesItselfOffWhenIdleForItsDelay) {
  say("b1 01");
  rig_.wait(59'000);
  EXPECT_NE(say("10"), "");
  rig_.wait(61'000);
  EXPECT_EQ(say("18"), "");
  rig_.brick.restart();
  rig_.wait(1);
  EXPECT_NE(say("10"), "");
}

TEST_P(RcxBrick, CutsItsMotorsOnALowBatteryAndShutsDownAMinuteLater) {
  start_busy_task();
  rig_.plant.set_battery(6.65);
  rig_.wait(1000);
  EXPECT_TRUE(rig_.plant.motors_stopped());
  EXPECT_NE(say("30"), "");
  rig_.wait(60'000);
  EXPECT_EQ(say("10"), "");
}

INSTANTIATE_TEST_SUITE_P(Firmwares, RcxBrick, testing::Values(Firmware::kVersion1, Firmware::kVersion2),
                         [](const auto& each) { return each.index == 0 ? "version1" : "version2"; });

}  // namespace
}  // namespace ttt::test
