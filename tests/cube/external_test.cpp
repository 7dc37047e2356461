// These tests play the part of a game from the development kit, at eight loopback ports that they open themselves.

#include <arpa/inet.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <sys/socket.h>

#include <csignal>

#include "base/descriptor.hpp"
#include "boards/cube/bitmap.hpp"
#include "tests/cube/reference.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace ttt::test {
namespace {

using boards::cube::Bitmap;
using boards::cube::Colour;

sockaddr_in loopback(int port) {
  return {.sin_family = AF_INET, .sin_port = htons(static_cast<std::uint16_t>(port)), .sin_addr = {htonl(0x7F000001)}};
}

class TestSocket {
 public:
  /// port() is 0 if the wanted port is taken.
  explicit TestSocket(int wanted = 0) : socket_(::socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0)) {
    sockaddr_in address = loopback(wanted);
    socklen_t size = sizeof address;
    if (::bind(socket_.get(), reinterpret_cast<sockaddr*>(&address), size) != 0) return;
    ::getsockname(socket_.get(), reinterpret_cast<sockaddr*>(&address), &size);
    port_ = ntohs(address.sin_port);
  }

  [[nodiscard]] int port() const { return port_; }

  void send(int port, const std::string& bytes) const {
    const sockaddr_in address = loopback(port);
    ::sendto(socket_.get(), bytes.data(), bytes.size(), 0, reinterpret_cast<const sockaddr*>(&address), sizeof address);
  }

  /// Returns an empty string if no packet comes in that time.
  [[nodiscard]] std::string receive(int patience_ms = 60'000) const {
    pollfd wait{socket_.get(), POLLIN, 0};
    if (::poll(&wait, 1, patience_ms) <= 0) return "";
    std::string bytes(200, '\0');
    bytes.resize(static_cast<std::size_t>(::recv(socket_.get(), bytes.data(), bytes.size(), 0)));
    return bytes;
  }

 private:
  Descriptor socket_;
  int port_ = 0;
};

class ExternalCube : public testing::Test {
 protected:
  ExternalCube() {
    while (modules_.size() < 8) {
      modules_.emplace_back(modules_.empty() ? 0 : modules_.back().port() + 1);
      if (modules_.back().port() == 0) modules_.clear();
    }
  }

  [[nodiscard]] std::vector<std::string> command(std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(), {"cube", "run", "--modules", "external", "--json", "--port", "0", "--module-port",
                                 std::to_string(modules_[0].port()), "--shot", files_.path("net.png")});
    return flags;
  }

  /// Starts the emulator, and returns its ATTACH packet once it has made the twists.
  std::string start(const std::string& twists, const std::vector<std::string>& flags = {}) {
    while (!modules_[0].receive(0).empty()) {
    }
    emulator_.emplace(ttt_command(command(flags)), twists + "\nwait 100000\n");
    port_ = std::stoi(parse_fields(emulator_->first_line()).at("port"));
    std::string packet;
    for (std::size_t left = 1 + ((twists.size() + 1) / 3); left > 0; left -= packet.at(0) == 104 ? 1U : 0U) {
      packet = modules_[0].receive();
    }
    return packet;
  }

  /// Ends the emulator, and returns its summary.
  JsonLine finish() {
    emulator_->signal(SIGTERM);
    return emulator_->wait().objects().back();
  }

  [[nodiscard]] Bitmap shot() const { return Bitmap::from_png(files_.read("net.png"), "net.png", 2000); }

  Scratch files_;
  std::vector<TestSocket> modules_;
  std::optional<Process> emulator_;
  int port_ = 0;
};

/// Returns what the net shows at a pixel of the display in that square.
Colour shown_at(const Bitmap& net, const Square& square, int x, int y) {
  for (int degrees = 0; degrees < square.degrees; degrees += 90) x = 239 - std::exchange(y, x);
  return net.at((240 * square.x) + x, (240 * (5 - square.y)) + y);
}

/// In the kit's pipes, a picture with one end is a coupling.
std::pair<int, int> size_of_picture(int number) {
  if (number == 2 || number == 8) return {120, 32};
  return number == 1 || number == 4 ? std::pair(32, 120) : std::pair(240, 240);
}

/// Every pixel of these pictures says which picture it belongs to, and where.
Colour telling_colour(int number, int x, int y) {
  return {static_cast<std::uint8_t>(number), static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), 255};
}

std::string telling_picture(int number) {
  const auto [width, height] = size_of_picture(number);
  Bitmap picture(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) picture.blend(x, y, telling_colour(number, x, y));
  }
  return picture.png();
}

/// Returns the colour that a display must have at a pixel, after those BITMAP packets.
Colour colour_after(const std::vector<std::string>& packets, int x, int y) {
  Colour colour{0, 0, 0, 255};
  for (const std::string& packet : packets) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(packet[at]); };
    const auto [width, height] = size_of_picture(byte(2));
    const int u = x - byte(4);
    const int v = y - byte(6);
    if (u >= 0 && u < width && v >= 0 && v < height) colour = telling_colour(byte(2), u, v);
  }
  return colour;
}

class KitsPipes : public ExternalCube {
 protected:
  void SetUp() override {
    const std::string path = shared_path("oracles/cube/pipes-packets.csv");
    SKIP_WITHOUT(path);
    for (const auto& row : read_rows(path)) packets_[row[0]].emplace_back(std::stoi(row[1]) - 10'000, from_hex(row[2]));
    ASSERT_EQ(packets_.size(), 4U);
  }

  void send_packets(const std::string& twists) {
    for (const auto& [module, bytes] : packets_[twists])
      modules_.at(static_cast<std::size_t>(module)).send(port_, bytes);
    const JsonLine summary = finish();
    EXPECT_EQ(summary.at("drawn"), std::to_string(packets_[twists].size()));
    EXPECT_EQ(summary.at("dropped"), "0");
  }

  /// For each list of twists, these are the modules' numbers and what they sent.
  std::map<std::string, std::vector<std::pair<int, std::string>>> packets_;
};

TEST_F(KitsPipes, DrawTheRightPictureOnTheRightDisplayTheRightWayUp) {
  for (int number = 0; number < 16; ++number) {
    files_.write("pictures/" + std::to_string(number) + ".png", telling_picture(number));
  }
  for (const auto& [twists, packets] : packets_) {
    const std::string attach = start(twists, {"--pictures", files_.path("pictures")});
    send_packets(twists);
    const Bitmap net = shot();
    for (const Square& square : read_attach(attach)) {
      std::vector<std::string> its_own;
      for (const auto& [module, bytes] : packets) {
        if (module == square.module && bytes[1] == square.face) its_own.push_back(bytes);
      }
      for (const int y : {0, 31, 32, 59, 60, 179, 180, 207, 208, 239}) {
        for (int x = 0; x < 240; ++x) {
          ASSERT_EQ(shown_at(net, square, x, y), colour_after(its_own, x, y))
              << "after '" << twists << "' at square " << square.x << "," << square.y;
        }
      }
    }
  }
}

// The kit's game draws a coupling only where a pipe meets another on its right in the net. So this holds only if the
// places and angles are the kit's own.
TEST_F(KitsPipes, HaveAPipeToTheRightOfEveryCoupling) {
  constexpr Colour kBrass{232, 176, 72, 255};
  constexpr Colour kWater{56, 189, 248, 255};
  for (const auto& [twists, packets] : packets_) {
    static_cast<void>(start(twists));
    send_packets(twists);
    const Bitmap net = shot();
    std::size_t joints = 0;
    for (int x = 240; x < net.width(); x += 240) {
      for (int y = 120; y < net.height(); y += 240)
        joints += net.at(x - 1, y) == kBrass && net.at(x, y) == kWater ? 1U : 0U;
    }
    EXPECT_EQ(joints, packets.size() - 24) << twists;
  }
}

TEST_F(ExternalCube, SendsEveryModuleAttachTicksAndDetach) {
  const Finished run = run_ttt(command({"--speed", "20"}), "z-\n");
  ASSERT_EQ(run.status, 0) << run.err;
  const auto attach = [](const char* twist) { return from_hex(run_ttt({"cube", "twist", twist}).out); };
  const std::string tick(1, 102);
  const std::vector<std::string> expected{attach("x+ x-"), tick, tick, std::string(1, 103), tick, tick,
                                          attach("z-"),    tick};
  for (const TestSocket& module : modules_) {
    for (const std::string& packet : expected) ASSERT_EQ(module.receive(0), packet);
  }
}

TEST_F(ExternalCube, FillsADisplayAndCountsWhatItDrops) {
  const std::string attach = start("");
  modules_[5].send(port_, from_hex("0201fa0080000100"));
  for (const char* hex : {"", "0201fa00800001", "0201000000000000ff", "0901000000000000", "0203000000000000",
                          "0201000100000000", "0301100000000000", "01"}) {
    modules_[5].send(port_, from_hex(hex));
  }
  TestSocket().send(port_, from_hex("0201000000000000"));

  const JsonLine summary = finish();
  EXPECT_EQ(summary.at("drawn"), "1");
  EXPECT_EQ(parse_fields(summary.at("drops")), (JsonLine{{"short", "2"},
                                                         {"long", "1"},
                                                         {"unknown", "1"},
                                                         {"face", "1"},
                                                         {"colour", "1"},
                                                         {"picture", "1"},
                                                         {"stranger", "1"}}));
  const Bitmap net = shot();
  for (const Square& square : read_attach(attach)) {
    const bool filled = square.module == 5 && square.face == 1;
    EXPECT_EQ(shown_at(net, square, 9, 9), (filled ? Colour{250, 128, 1, 255} : Colour{0, 0, 0, 255}));
  }
}

TEST_F(ExternalCube, NamesAPortThatIsTaken) {
  const std::string taken = std::to_string(modules_[0].port());
  for (const auto& [port, module_port] : {std::pair<std::string, std::string>{taken, "0"}, {"0", taken}}) {
    const Finished run = run_ttt({"cube", "run", "--port", port, "--module-port", module_port});
    EXPECT_EQ(run.status, 2);
    EXPECT_CONTAINS(run.err, "UDP port " + taken);
  }
}

TEST_F(ExternalCube, RefusesPicturesThatItCannotUse) {
  files_.write("cut/3.png", telling_picture(3).substr(0, 200));
  files_.write("twice/3.png", telling_picture(3));
  files_.write("twice/03.PNG", telling_picture(3));
  files_.write("none/notes.txt", "");
  for (const auto& [folder, words] : {std::pair{"cut", "3.png cannot be read"},
                                      {"twice", "that of another picture"},
                                      {"none", "has no pictures"},
                                      {"absent", "Cannot read the folder"}}) {
    const Finished run = run_ttt(command({"--pictures", files_.path(folder)}));
    EXPECT_EQ(run.status, 2);
    EXPECT_CONTAINS(run.err, words);
  }
}

TEST(CubeShot, IsRefusedBeforeTheGameIfItsFolderIsMissing) {
  const Scratch files;
  const Finished run =
      run_ttt({"cube", "run", "--port", "0", "--module-port", "0", "--shot", files.path("absent/net.png")});
  EXPECT_EQ(run.status, 2);
  EXPECT_CONTAINS(run.err, "absent/net.png");
  EXPECT_EQ(run.out, "");
}

TEST_F(ExternalCube, DoctorNamesThePortsOfSilentModules) {
  const std::string first = std::to_string(modules_[0].port());
  const std::string config = files_.write(
      "cube.toml", "table = 'cube'\n[cube]\nmodules = 'external'\nport = 0\nmodule_port = " + first + "\n");
  const Finished run = run_ttt({"doctor", "--config", config});
  EXPECT_EQ(run.status, 1);
  EXPECT_CONTAINS(run.out, "No packet came from UDP port " + first);
}

}  // namespace
}  // namespace ttt::test
