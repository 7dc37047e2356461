// These test the link that every firmware shares, with a firmware of their own that only records its commands.

#include "hal/uno/link.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "sim/uno/board.hpp"
#include "sim/world.hpp"
#include "tests/support/errors.hpp"

namespace ttt::hal::uno {
namespace {

using namespace std::chrono_literals;
using test::error_from;

constexpr Identity kRecorder{"recorder", 2};

struct Entry {
  int number = 0;
};

template <typename Io>
void serialize(Io& io, Entry& entry) {
  io(entry.number);
}

class RecordingFirmware final : public Endpoint {
 public:
  explicit RecordingFirmware(std::vector<int>& entries) : Endpoint(kRecorder), entries_(entries) {}

 private:
  void begin_session() override {}
  void lose_host() override {}
  bool execute(const Frame& request, Frame& reply) override {
    Entry entry;
    if (!unpack(request, entry)) return false;
    entries_.push_back(entry.number);
    return pack(Entry{-entry.number}, reply);
  }

  std::vector<int>& entries_;
};

class RecordingBoard : public sim::uno::Board {
 public:
  using Board::Board;
  void press_run() override {}

  std::vector<int> entries;
  int boots = 0;

 private:
  Endpoint& boot() override {
    ++boots;
    return firmware_.emplace(entries);
  }
  void work_pins() override {}
  void float_pins() override {}

  std::optional<RecordingFirmware> firmware_;
};

/// This is some other device. It sends the same text every 50 ms, and notes when the first byte reaches it.
class ForeignDevice : public sim::Brick {
 public:
  explicit ForeignDevice(std::string_view says) : says_(says.begin(), says.end()) {}

  void tick() override {
    if (++age_ms_ % 50 == 0) send(says_);
  }
  void receive(std::uint8_t /*byte*/) override { first_byte_ms = first_byte_ms.value_or(age_ms_); }
  void port_opened() override {}
  void restart() override {}
  void press_run() override {}

  std::optional<int> first_byte_ms;

 private:
  Bytes says_;
  int age_ms_ = 0;
};

template <typename Brick>
struct LinkRig {
  template <typename Argument>
  explicit LinkRig(Argument for_board, Identity wanted = kRecorder, const sim::WireSpec& spec = sim::uno::kWire)
      : board(for_board), wire(spec, board, world, Seed{2}), link(wire, world, wanted) {
    world.every_tick([this] { wire.tick(); });
  }
  Error connect_error() {
    return error_from([this] { link.connect(); });
  }

  sim::World world{sim::PlantSpec(), Seed{1}};
  Brick board;
  sim::Wire wire;
  Link link;
};

std::vector<Frame> decode(const Bytes& bytes) {
  std::vector<Frame> frames;
  FrameDecoder decoder;
  for (const std::uint8_t byte : bytes) {
    if (decoder.take(byte)) frames.push_back(decoder.frame());
  }
  return frames;
}

Frame random_frame(Random& random, int length) {
  const auto byte = [&] { return static_cast<std::uint8_t>(random.pick(std::array{0xC0, 0xDB, random.below(256)})); };
  Frame frame{.tag = byte(), .sequence = byte(), .length = static_cast<std::uint8_t>(length)};
  std::generate_n(frame.value, length, byte);
  return frame;
}

TEST(Frames, HaveTheDocumentedBytes) {
  // The checksums are zlib's.
  EXPECT_EQ(encode({.tag = kHello, .sequence = 1}), (Bytes{0xC0, 0x01, 0x01, 0x00, 0x64, 0x82, 0x98, 0xE7, 0xC0}));
  EXPECT_EQ(encode({.tag = 0x10, .sequence = 0xC0, .length = 2, .value = {0xDB, 7}}),
            (Bytes{0xC0, 0x10, 0xDB, 0xDC, 0x02, 0xDB, 0xDD, 0x07, 0x80, 0xD3, 0xA3, 0x2F, 0xC0}));
}

TEST(Frames, OfEveryLengthAreFoundAfterAnyJunk) {
  Random random(1);
  for (int length = 0; length <= kLongestValue; ++length) {
    Bytes stream(static_cast<std::size_t>(random.below(400)));
    for (std::uint8_t& byte : stream) byte = static_cast<std::uint8_t>(random.below(256));
    const Bytes sent = encode(random_frame(random, length));
    stream.insert(stream.end(), sent.begin(), sent.end());
    const std::vector<Frame> found = decode(stream);
    ASSERT_EQ(found.size(), 1U) << length;
    EXPECT_EQ(found[0].length, length);
    EXPECT_EQ(encode(found[0]), sent);
  }
}

TEST(Frames, WithAnyByteLostOrChangedAreDropped) {
  Random random(2);
  const Bytes sent = encode(random_frame(random, 20));
  for (std::size_t place = 1; place < sent.size(); ++place) {
    Bytes damaged = sent;
    for (int change = 1; change < 256; ++change) {
      damaged[place] = static_cast<std::uint8_t>(sent[place] ^ change);
      ASSERT_TRUE(decode(damaged).empty()) << place << " ^ " << change;
    }
    damaged.erase(damaged.begin() + static_cast<std::ptrdiff_t>(place));
    ASSERT_TRUE(decode(damaged).empty()) << place;
  }
}

TEST(Link, OpensThePortOnceAndIsQuickAfterwards) {
  LinkRig<RecordingBoard> rig(Seed{3});
  rig.link.connect();
  const Milliseconds first = rig.world.now();
  EXPECT_LT(first, 1500ms);
  rig.link.connect();
  EXPECT_LT(rig.world.now() - first, 15ms);
  EXPECT_EQ(rig.board.boots, 1);
}

TEST(Link, ConnectsThoughTheGreetingIsLost) {
  LinkRig<RecordingBoard> rig(Seed{3});
  rig.world.every_tick([&] { rig.wire.set_cut(rig.world.now() < 1600ms); });
  rig.link.connect();
  EXPECT_TRUE(rig.link.request(kFirstCommand, Entry{1}));
}

TEST(Link, ConnectsToABoardThatOpeningThePortDoesNotReset) {
  struct PortWithoutDtr : Transport {
    explicit PortWithoutDtr(Transport& wire) : wire_(wire) {}
    void open(const LineSettings& /*settings*/) override { static_cast<void>(wire_.read(0ms)); }
    [[nodiscard]] Kind kind() const override { return wire_.kind(); }
    void write(std::span<const std::uint8_t> bytes) override { wire_.write(bytes); }
    [[nodiscard]] Bytes read(Milliseconds timeout) override { return wire_.read(timeout); }
    Transport& wire_;
  };
  LinkRig<RecordingBoard> rig(Seed{3});
  rig.link.connect();
  ASSERT_TRUE(rig.link.request(kFirstCommand, Entry{1}));
  PortWithoutDtr port(rig.wire);
  Link next_host(port, rig.world, kRecorder);
  next_host.connect();
  ASSERT_TRUE(next_host.request(kFirstCommand, Entry{2}));
  EXPECT_EQ(rig.board.entries, (std::vector{1, 2}));
  EXPECT_EQ(rig.board.boots, 1);
}

TEST(Link, RunsEachCommandOnceWhateverTheUsbAdaptersDelay) {
  for (const double delay_ms : {0.0, 16.0, 40.0, 100.0}) {
    sim::WireSpec adapter = sim::uno::kWire;
    adapter.return_ms = delay_ms;
    LinkRig<RecordingBoard> rig(Seed{3}, kRecorder, adapter);
    rig.link.connect();
    std::vector<int> numbers(300);
    std::iota(numbers.begin(), numbers.end(), 0);
    for (const int number : numbers) {
      ASSERT_EQ(rig.link.read<Entry>(rig.link.request(kFirstCommand, Entry{number}).value()).number, -number);
    }
    EXPECT_EQ(rig.board.entries, numbers) << delay_ms;
  }
}

TEST(Link, RunsEachCommandOnceAndInOrderThroughNoise) {
  for (const double noise : {0.01, 0.03}) {
    LinkRig<RecordingBoard> rig(Seed{3});
    rig.wire.set_noise(noise);
    rig.link.connect();
    std::vector<int> numbers(5000);
    std::iota(numbers.begin(), numbers.end(), 0);
    for (const int number : numbers) {
      ASSERT_EQ(rig.link.read<Entry>(rig.link.request(kFirstCommand, Entry{number}).value()).number, -number);
    }
    EXPECT_EQ(rig.board.entries, numbers);
  }
}

TEST(Link, DoesNotRepeatACommandWhoseReplyWasLostToAReset) {
  LinkRig<RecordingBoard> rig(Seed{3});
  rig.link.connect();
  int since_run_ms = 0;
  rig.world.every_tick([&] {
    if (rig.board.entries.empty()) return;
    if (++since_run_ms == 1) rig.board.port_opened();
    rig.wire.set_cut(since_run_ms < 10);
  });
  EXPECT_FALSE(rig.link.request(kFirstCommand, Entry{1}));
  EXPECT_TRUE(rig.link.request(kFirstCommand, Entry{2}));
  EXPECT_EQ(rig.board.entries, (std::vector{1, 2}));
}

TEST(Link, NamesARejectedCommandAndGoesOn) {
  LinkRig<RecordingBoard> rig(Seed{3});
  rig.link.connect();
  EXPECT_EQ(error_from([&] { return rig.link.request(kFirstCommand); }).code(), "command_rejected");
  EXPECT_TRUE(rig.link.request(kFirstCommand, Entry{1}));
}

TEST(Link, NamesAPulledCableAndConnectsOnceItIsBack) {
  LinkRig<RecordingBoard> rig(Seed{3});
  rig.link.connect();
  rig.wire.set_cut(true);
  EXPECT_EQ(error_from([&] { return rig.link.request(kFirstCommand, Entry{1}); }).code(), "link_lost");
  EXPECT_EQ(rig.connect_error().code(), "link_lost");
  rig.wire.set_cut(false);
  rig.link.connect();
  EXPECT_TRUE(rig.link.request(kFirstCommand, Entry{2}));
  EXPECT_EQ(rig.board.entries, std::vector{2});
}

TEST(Link, NamesAnotherTablesFirmware) {
  const Error error = LinkRig<RecordingBoard>(Seed{3}, {"plotter", 2}).connect_error();
  EXPECT_EQ(error.code(), "wrong_firmware");
  EXPECT_CONTAINS(error.what(), "recorder");
  EXPECT_CONTAINS(error.what(), "ttt flash plotter");
}

TEST(Link, NamesOlderAndNewerFirmware) {
  const Error old = LinkRig<RecordingBoard>(Seed{3}, {"recorder", 3}).connect_error();
  EXPECT_EQ(old.code(), "firmware_version");
  EXPECT_CONTAINS(old.what(), "older than this program: version 1.2, where 1.3 is needed");
  EXPECT_CONTAINS(LinkRig<RecordingBoard>(Seed{3}, {"recorder", 1}).connect_error().what(), "newer");
}

TEST(Link, LeavesTheBootloaderAloneAndNamesASilentBoard) {
  LinkRig<ForeignDevice> rig("");
  const Error error = rig.connect_error();
  EXPECT_EQ(error.code(), "no_greeting");
  EXPECT_CONTAINS(error.what(), "ttt flash recorder");
  EXPECT_GT(rig.board.first_byte_ms, 1500);
  EXPECT_LE(rig.world.now(), 3s);
}

TEST(Link, NamesOtherDevices) {
  EXPECT_EQ(LinkRig<ForeignDevice>("temperature 21.5\r\n").connect_error().code(), "wrong_device");
  EXPECT_EQ(LinkRig<ForeignDevice>("", kRecorder, {.echo = true}).connect_error().code(), "wrong_device");
  EXPECT_EQ(LinkRig<ForeignDevice>("", kRecorder, {.kind = Transport::Kind::kHidraw}).connect_error().code(),
            "wrong_device");
}

}  // namespace
}  // namespace ttt::hal::uno
