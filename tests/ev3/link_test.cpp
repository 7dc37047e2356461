// These tests hold the emulated links to logs of real bricks, to LEGO's USB driver and to Linux's RFCOMM driver.

#include "tests/ev3/robot.hpp"

namespace ttt::test {
namespace {

const std::string kPing = "06 00 2A 00 00 00 00 01";
const std::string kPingReply = "03 00 2A 00 02";

TEST(Links, TakeTheirLoggedRoundTrips) {
  WiredBrick bluetooth(sim::ev3::kBluetooth);
  bluetooth.wire.write(from_hex(kPing));
  EXPECT_EQ(to_hex(bluetooth.wire.read(hal::Milliseconds(200))), kPingReply);
  EXPECT_NEAR(bluetooth.now_ms(), 78, 2);

  WiredBrick usb(sim::ev3::kUsb);
  const hal::Bytes report = hal::ev3::usb_report(from_hex(kPing));
  ASSERT_EQ(report.size(), 1025);
  usb.wire.write(report);
  const hal::Bytes reply = usb.wire.read(hal::Milliseconds(200));
  EXPECT_EQ(reply.size(), 1024);
  EXPECT_TRUE(to_hex(reply).starts_with(kPingReply));
  EXPECT_NEAR(usb.now_ms(), 12, 6);

  usb.wire.write(std::span(report).subspan(1));
  EXPECT_TRUE(usb.wire.read(hal::Milliseconds(200)).empty()) << "a write needs its report number";
}

/// Sends a command that lasts 200 ms and two more while it runs. Returns the counters of those that are answered.
std::vector<int> answered_of_three(const sim::WireSpec& link) {
  const bool usb = link.kind == hal::Transport::Kind::kHidraw;
  WiredBrick ev3(link);
  for (const std::uint16_t counter : std::array<std::uint16_t, 3>{1, 2, 3}) {
    const Bytes frame = hal::ev3::frame(counter, {.code = from_hex("85 82 C8 00 40 86 40"), .locals = 4});
    ev3.wire.write(usb ? hal::ev3::usb_report(frame) : frame);
    ev3.wait(50);
  }
  ev3.wait(1000);
  hal::ev3::ReplyFinder replies;
  const Bytes bytes = ev3.wire.read(Milliseconds(0));
  usb ? replies.add_reports(bytes) : replies.add_stream(bytes);
  std::vector<int> answered;
  for (const std::uint16_t counter : std::array<std::uint16_t, 3>{1, 2, 3}) {
    if (hal::ev3::ReplyFinder(replies).take(counter, 0)) answered.push_back(counter);
  }
  return answered;
}

TEST(Links, KeepEveryWaitingFrameOnBluetoothButOnlyTheLatestOnUsb) {
  EXPECT_EQ(answered_of_three(kBluetooth), (std::vector{1, 2, 3}));
  EXPECT_EQ(answered_of_three(kUsb), (std::vector{1, 3}));
}

TEST(Links, HaveReportsOf64BytesAtUsbFullSpeed) {
  WiredBrick ev3(kUsb, {}, 1, {.usb_report_size = 64});
  ev3.wire.write(hal::ev3::usb_report(from_hex(kPing)));
  EXPECT_EQ(ev3.wire.read(Milliseconds(200)).size(), 0) << "the padding overwrites the command";
  ev3.wire.write(hal::ev3::usb_report(from_hex(kPing), 64));
  EXPECT_EQ(ev3.wire.read(Milliseconds(200)).size(), 64);
}

TEST(Links, HangUpABluetoothPortThatIsReopenedAtOnce) {
  WiredBrick ev3(kBluetooth);
  ev3.wire.open({});
  ev3.wire.open({});
  ev3.wire.write(from_hex(kPing));
  EXPECT_EQ(error_from([&] { return ev3.wire.read(Milliseconds(200)); }).code(), "link_lost");
  ev3.wire.open({});
  ev3.wire.write(from_hex(kPing));
  EXPECT_EQ(to_hex(ev3.wire.read(Milliseconds(200))), kPingReply);
}

}  // namespace
}  // namespace ttt::test
