#include <fcntl.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include <numeric>
#include <optional>
#include <thread>

#include "hal/device_kinds.hpp"
#include "hal/ev3/kind.hpp"
#include "hal/link/device_file.hpp"
#include "hal/link/port.hpp"
#include "hal/link/port_list.hpp"
#include "hal/link/serial_transport.hpp"
#include "hal/rcx/kind.hpp"
#include "hal/uno/kind.hpp"
#include "sim/brick_server.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"

extern "C" int serial_shim_on;

namespace ttt::test {
namespace {

using hal::Bytes;
using hal::Milliseconds;

constexpr Milliseconds kTimeout{20'000};

/// Collects `count` bytes from `read`, which may return none.
Bytes gather(std::size_t count, const std::function<Bytes()>& read) {
  Bytes all;
  for (hal::RealClock clock; all.size() < count && clock.now() < kTimeout; std::this_thread::yield()) {
    const Bytes more = read();
    all.insert(all.end(), more.begin(), more.end());
  }
  return all;
}

Descriptor open_plainly(const std::string& path) { return Descriptor(::open(path.c_str(), O_RDWR | O_NOCTTY)); }

std::string fault_from_opening(const std::string& path) {
  const Error error = error_from([&] { hal::make_port(path, hal::uno::kind())->open({}); });
  EXPECT_TRUE(error.code() == "no_error" || error.kind() == Error::Kind::kFault);
  return error.code();
}

/// A port that is reached through a link. The parameter says whether by libserialport or as a plain file.
class Port : public testing::TestWithParam<bool> {
 protected:
  Port() {
    serial_shim_on = GetParam() ? 1 : 0;
    plug_in();
  }
  ~Port() override { serial_shim_on = 0; }

  void plug_in() {
    far_end_.emplace();
    ::unlink(link_.c_str());
    EXPECT_EQ(::symlink(far_end_->path().c_str(), link_.c_str()), 0);
  }

  void expect_every_byte_to_cross() {
    Bytes all(256);
    std::iota(all.begin(), all.end(), std::uint8_t{0});
    port_->write(all);
    EXPECT_EQ(gather(all.size(), [&] { return far_end_->read(); }), all);
    far_end_->write(all);
    EXPECT_EQ(gather(all.size(), [&] { return port_->read(kTimeout); }), all);
    EXPECT_EQ(port_->read(Milliseconds(5)), Bytes());
  }

  Scratch folder_;
  std::string link_ = folder_.path("usb-Arduino_Uno-if00");
  std::optional<sim::PseudoTerminal> far_end_;
  std::unique_ptr<hal::Transport> port_ = hal::make_port(link_, hal::rcx::kind());
};

TEST_P(Port, CarriesEveryByteAndCanBeOpenedAgain) {
  ASSERT_EQ(hal::SerialTransport::knows(link_), GetParam());
  for (int openings = 0; openings < 2; ++openings) {
    port_->open({.baud = 2400, .odd_parity = true});
    EXPECT_EQ(port_->kind(), hal::Transport::Kind::kSerial);
    expect_every_byte_to_cross();
  }
}

TEST_P(Port, SetsTheLine) {
  const Descriptor other_program = open_plainly(link_);
  termios line = {};
  port_->open({.baud = 2400, .odd_parity = true});
  ASSERT_EQ(::tcgetattr(other_program.get(), &line), 0);
  EXPECT_EQ(::cfgetospeed(&line), B2400);
  EXPECT_EQ(line.c_cflag & (PARODD | CSTOPB | CRTSCTS), PARODD);

  port_->open({.baud = 115200});
  ASSERT_EQ(::tcgetattr(other_program.get(), &line), 0);
  EXPECT_EQ(::cfgetospeed(&line), B115200);
  EXPECT_EQ(line.c_cflag & PARODD, 0U);
}

TEST_P(Port, IsBusyForOthersUntilItIsClosed) {
  port_->open({});
  EXPECT_EQ(fault_from_opening(far_end_->path()), "port_busy");
  expect_every_byte_to_cross();
  port_.reset();
  EXPECT_EQ(fault_from_opening(link_), "no_error");
}

TEST_P(Port, RespectsAnotherProgramsExclusiveUse) {
  const Descriptor monitor = open_plainly(link_);
  ASSERT_EQ(::ioctl(monitor.get(), TIOCEXCL), 0);
  EXPECT_EQ(fault_from_opening(link_), "port_busy");
}

TEST_P(Port, NoticesBeingUnpluggedAndWorksOncePluggedInAgain) {
  port_->open({});
  far_end_.reset();
  EXPECT_EQ(error_from([&] { return port_->read(kTimeout); }).code(), "link_lost");
  EXPECT_EQ(error_from([&] { port_->write(Bytes{1}); }).code(), "link_lost");
  ::unlink(link_.c_str());
  EXPECT_EQ(error_from([&] { port_->open({}); }).code(), "port_missing");
  EXPECT_EQ(error_from([&] { port_->write(Bytes{1}); }).code(), "link_lost");
  plug_in();
  port_->open({});
  expect_every_byte_to_cross();
}

TEST_P(Port, NamesAMissingPermission) {
  constexpr uid_t kNobody = 65534;
  ASSERT_EQ(::chmod(far_end_->path().c_str(), 0), 0);
  const bool root = ::geteuid() == 0;
  if (root && ::seteuid(kNobody) != 0) GTEST_SKIP() << "root may open anything";
  const Error error = error_from([&] { hal::make_port(far_end_->path(), hal::uno::kind())->open({}); });
  ASSERT_TRUE(!root || ::seteuid(0) == 0);
  EXPECT_EQ(error.code(), "port_denied");
  EXPECT_CONTAINS(error.what(), "usermod -aG");
}

INSTANTIATE_TEST_SUITE_P(Transports, Port, testing::Bool(),
                         [](const auto& given) { return given.param ? "libserialport" : "file"; });

TEST(WrongPort, IsLeftUntouched) {
  const Scratch folder;
  ASSERT_EQ(::mkfifo(folder.path("pipe").c_str(), 0600), 0);
  EXPECT_EQ(fault_from_opening(folder.write("notes.txt", "precious")), "wrong_device");
  EXPECT_EQ(folder.read("notes.txt"), "precious");
  EXPECT_EQ(fault_from_opening(folder.path()), "wrong_device");
  EXPECT_EQ(fault_from_opening(folder.path("pipe")), "wrong_device");
  EXPECT_EQ(fault_from_opening("/dev/null"), "wrong_device");
  EXPECT_EQ(fault_from_opening(folder.path("absent")), "port_missing");
  EXPECT_FALSE(exists(folder.path("absent")));
}

TEST(EmulatedPort, PassesForTheKindThatItStandsInFor) {
  for (const auto kind : {hal::Transport::Kind::kUsbTower, hal::Transport::Kind::kHidraw}) {
    const sim::PseudoTerminal terminal(kind);
    const std::unique_ptr<hal::Transport> port = hal::make_port(terminal.path(), hal::ev3::kind());
    port->open({});
    EXPECT_EQ(port->kind(), kind);
  }
}

TEST(PortList, FindsTowersAndBricksButNoKeyboards) {
  const Scratch sysfs;
  sysfs.write("class/hidraw/hidraw0/device/uevent", "HID_ID=0003:0000046D:0000C31C\n");
  sysfs.write("class/hidraw/hidraw3/device/uevent", "DRIVER=hid-generic\nHID_ID=0003:00000694:00000005\n");
  sysfs.write("class/usbmisc/hiddev0/dev", "180:0\n");
  sysfs.write("class/usbmisc/legousbtower0/dev", "180:160\n");
  std::string listed;
  for (const hal::PortInfo& port : hal::list_usb_nodes(sysfs.path())) {
    listed += port.path + " " + port.usb->text() + " " + port.device + "\n";
  }
  EXPECT_EQ(listed, "/dev/usb/legousbtower0 0694:0001 rcx\n/dev/hidraw3 0694:0005 ev3\n");
  EXPECT_EQ(hal::device_with({0x2341, 0x0043}), &hal::uno::kind());
  EXPECT_EQ(hal::device_with({0x046D, 0xC31C}), nullptr);
}

/// This brick sends back each byte plus one.
class IncrementingBrick : public sim::Brick {
 public:
  void tick() override {}
  void receive(std::uint8_t byte) override { send(Bytes{static_cast<std::uint8_t>(byte + 1)}); }
  void port_opened() override { ++openings; }
  void restart() override {}
  void press_run() override {}

  int openings = 0;
};

/// This clock stands in for real time, and oversleeps as on a busy machine when told to.
class OversleepingClock : public hal::Clock {
 public:
  Milliseconds now() override { return now_; }
  void sleep(Milliseconds time) override { now_ += time + std::exchange(oversleep, {}); }

  Milliseconds oversleep{0};

 private:
  Milliseconds now_{0};
};

class BrickServer : public testing::Test {
 protected:
  void serve(int moments) {
    while (moments-- > 0) server_.serve_a_moment();
  }

  /// Sends a byte as a plain client, and serves until an answer is waiting for that client.
  void ask(const Descriptor& client, std::uint8_t byte) {
    ASSERT_EQ(::write(client.get(), &byte, 1), 1);
    for (hal::RealClock real; !hal::await(client.get(), POLLIN, Milliseconds(0), server_.path()); serve(1)) {
      ASSERT_LT(real.now(), kTimeout);
    }
  }

  IncrementingBrick brick_;
  OversleepingClock clock_;
  int ticks_ = 0;
  sim::BrickServer server_{{.byte_ms = 5, .return_ms = 30}, brick_, Seed{1}, clock_, [this] { ++ticks_; }};
  std::unique_ptr<hal::Transport> client_ = hal::make_port(server_.path(), hal::uno::kind());
};

TEST_F(BrickServer, AnswersAfterTheLinksDelay) {
  client_->open({});
  client_->write(Bytes{1, 2, 3, 4});
  const Bytes answer = gather(4, [&] {
    serve(1);
    return client_->read(Milliseconds(0));
  });
  EXPECT_EQ(answer, (Bytes{2, 3, 4, 5}));
  EXPECT_GE(ticks_, 4 * 5 + 5 + 30);
  EXPECT_EQ(ticks_, clock_.now().count());
}

TEST_F(BrickServer, NoticesEachNewClientButNotOneThatFindsThePortBusy) {
  serve(3);
  EXPECT_EQ(brick_.openings, 0);
  client_->open({});
  serve(3);
  EXPECT_EQ(fault_from_opening(server_.path()), "port_busy");
  serve(3);
  EXPECT_EQ(brick_.openings, 1);
  client_->open({});
  serve(3);
  EXPECT_EQ(brick_.openings, 2);
}

TEST_F(BrickServer, KeepsOneClientsAnswersFromTheNext) {
  Descriptor first = open_plainly(server_.path());
  ask(first, 1);
  first.close();
  serve(1);
  const Descriptor next = open_plainly(server_.path());
  ask(next, 7);
  std::uint8_t answer = 0;
  ASSERT_EQ(::read(next.get(), &answer, 1), 1);
  EXPECT_EQ(answer, 8);
}

TEST_F(BrickServer, DoesNotRushAfterBeingHeldUp) {
  clock_.oversleep = Milliseconds(3000);
  serve(2);
  EXPECT_LT(ticks_, 100);
}

}  // namespace
}  // namespace ttt::test
