// These tests run the driver and the hub's program under CPython, and under real MicroPython with its own prompt.

#include "sim/spike/hub.hpp"

#include <gtest/gtest.h>

#include "hal/spike/driver.hpp"
#include "sim/world.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"

namespace ttt::test {
namespace {

using hal::kX;
using hal::kY;
using hal::LegEnd;
using hal::Milliseconds;
using Work = hal::Move::Work;

struct HostDied {};

hal::Rotation by(int x, int y, Work work = Work::kNone, int pliers_percent = 0) {
  return {.axes = {{{x}, {y}}},
          .then = {.settle_ms = 100,
                   .work = work,
                   .pliers_percent = static_cast<std::int8_t>(pliers_percent),
                   .work_ms = static_cast<std::uint16_t>(work == Work::kStroke ? 420 : 0),
                   .deadline_ms = 20'000}};
}

struct Bench {
  Bench(const sim::spike::HubSpec& spec, const sim::WireSpec& link)
      : hub(world.plant(), spec), wire(link, hub, world, Seed{2}) {
    world.every_tick([this] {
      wire.tick();
      if (!world.plant().motors_stopped()) last_powered = world.now();
      if (action && world.now() >= action_time) std::exchange(action, nullptr)();
    });
  }

  sim::World world{{}, Seed{1}};
  sim::spike::Hub hub;
  sim::Wire wire;
  StopFlag stop;
  hal::spike::Driver driver{wire, world, stop};
  Milliseconds last_powered{0};
  Milliseconds action_time{0};
  std::function<void()> action;
};

class SpikeHub : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (GetParam() == "MicroPython") {
      SKIP_WITHOUT(source_path("node_modules/@micropython/micropython-webassembly-pyscript"));
    }
    build({});
  }

  void build(sim::spike::HubSpec spec, const sim::WireSpec& link = sim::spike::kUsb) {
    if (GetParam() == "MicroPython") spec.interpreter = {"node", source_path("tests/spike/micropython.js")};
    bench_.emplace(spec, link);
  }

  hal::Device& device() { return bench_->driver; }
  sim::Plant& plant() { return bench_->world.plant(); }
  void wait(int time_ms) { bench_->world.sleep(Milliseconds(time_ms)); }
  void type(std::string_view text) { bench_->wire.write(hal::Bytes(text.begin(), text.end())); }
  void in(int time_ms, std::function<void()> action) {
    bench_->action_time = bench_->world.now() + Milliseconds(time_ms);
    bench_->action = std::move(action);
  }
  Milliseconds powered_after_action() const { return bench_->last_powered - bench_->action_time; }

  void expect_to_place_a_piece() {
    device().connect();
    plant().pieces().supply();
    const hal::RotationReport look = device().rotate(by(0, 96 * 6, Work::kLook));
    EXPECT_NEAR(look.then.lit / 16.0, 1023 - 690, 12);
    EXPECT_EQ(device().rotate(by(32 * 6, -64 * 6, Work::kStroke, -100)).then.end, LegEnd::kDone);
    EXPECT_EQ(device().rotate(by(128 * 6, 128 * 6, Work::kStroke, 100)).then.end, LegEnd::kDone);
    EXPECT_LT(plant().pieces().error_mm({5}).value_or(99), 5);
  }

  std::optional<Bench> bench_;
};

TEST_P(SpikeHub, PlacesAPiece) {
  EXPECT_NEAR(device().connect().battery_volts.value_or(0), 8.3, 0.1);
  expect_to_place_a_piece();
}

TEST_P(SpikeHub, PlacesAPieceWhenItAndItsLinkAreSlowAndItsClockWraps) {
  build({.friction = 0.25, .oversleep_ms = 8, .compile_ms = 20, .first_clock_ms = (1 << 30) - 12'000},
        {.byte_ms = 0.1, .outward_ms = 8, .return_ms = 8});
  device().connect();
  wait(11'000 - static_cast<int>(bench_->world.now().count()));
  expect_to_place_a_piece();
}

TEST_P(SpikeHub, StopsItsMotorsWithinHalfASecondOfTheHostsDeath) {
  for (const hal::Motor axis : hal::kAxes) plant().carriage(axis).set_traction(0);
  hal::Rotation long_stroke = by(0, 0, Work::kStroke, 100);
  long_stroke.then.work_ms = 5000;
  Milliseconds longest{0};
  for (int after_ms = 150; after_ms < 800; after_ms += 37) {
    device().connect();
    in(after_ms, [] { throw HostDied(); });
    EXPECT_THROW(static_cast<void>(device().rotate(after_ms % 2 == 0 ? by(9000, -9000) : long_stroke)), HostDied);
    wait(500);
    EXPECT_EQ(plant().carriage(kX).belt_mm_per_s(), 0);
    wait(1000);
    longest = std::max(longest, powered_after_action());
  }
  EXPECT_LE(longest.count(), 350);
  EXPECT_GT(longest.count(), 0);
}

TEST_P(SpikeHub, StopsItsMotorsAtOnceWhenInterrupted) {
  device().connect();
  in(100, [&] { type("\x03"); });
  EXPECT_EQ(device().rotate(by(1500, 1500)).then.end, LegEnd::kInterrupted);
  EXPECT_LE(powered_after_action().count(), 5);
}

TEST_P(SpikeHub, NeverTurnsByTheWrongAmountWhicheverByteIsLost) {
  device().connect();
  int done = 0;
  for (int after_ms = 0; after_ms < 24; ++after_ms) {
    const int degrees = after_ms % 2 == 0 ? 111 : -111;
    const double before = plant().carriage(kY).shaft_degrees();
    in(after_ms < 16 ? after_ms : 40 * after_ms - 600, [&] { bench_->wire.lose_next_byte(); });
    if (device().rotate(by(0, degrees)).then.end != LegEnd::kDone) continue;
    ++done;
    EXPECT_NEAR(plant().carriage(kY).shaft_degrees() - before, degrees, 5) << after_ms;
  }
  EXPECT_GE(done, 20);
}

TEST_P(SpikeHub, NeverTurnsByTheWrongAmountOnANoisyLink) {
  int done = 0;
  for (int index = 0; index < 150; ++index) {
    bench_->wire.set_noise(0);
    device().connect();
    bench_->wire.set_noise(0.005);
    const double before = plant().carriage(kY).shaft_degrees();
    hal::Rotation rotation = by(0, before > 100 ? -21 : 21);
    rotation.then.settle_ms = 40;
    static_cast<void>(error_from([&] {
      if (device().rotate(rotation).then.end != LegEnd::kDone) return;
      ++done;
      EXPECT_NEAR(plant().carriage(kY).shaft_degrees() - before, rotation.axes[kY].degrees, 3) << index;
    }));
  }
  EXPECT_GE(done, 75);
}

TEST_P(SpikeHub, PastesItsProgramAgainIfAByteOfItIsLost) {
  in(500, [&] { bench_->wire.lose_next_byte(); });
  expect_to_place_a_piece();
}

TEST_P(SpikeHub, ConnectsToAHubThatWasLeftInTheMiddleOfAPaste) {
  in(400, [] { throw HostDied(); });
  EXPECT_THROW(device().connect(), HostDied);
  expect_to_place_a_piece();
}

TEST_P(SpikeHub, ConnectsToAHubThatWasLeftInRawMode) {
  if (GetParam() != "MicroPython") GTEST_SKIP() << "only MicroPython's own prompt has a raw mode";
  type("\x03\x01");
  wait(100);
  expect_to_place_a_piece();
}

TEST_P(SpikeHub, SeesEachPressOfRunOnceEvenBetweenCalls) {
  bench_->hub.press_run();
  device().connect();
  EXPECT_FALSE(device().run_pressed());
  wait(300);
  bench_->hub.press_run();
  wait(1000);
  EXPECT_TRUE(device().run_pressed());
  EXPECT_FALSE(device().run_pressed());
  in(100, [&] { bench_->hub.press_run(); });
  EXPECT_EQ(device().rotate(by(600, 0)).then.end, LegEnd::kDone);
  EXPECT_FALSE(device().run_pressed());
}

TEST_P(SpikeHub, PlaysATune) {
  device().connect();
  device().play(hal::Sound::kWin);
  EXPECT_TRUE(std::ranges::equal(plant().notes(), hal::tune(hal::Sound::kWin)));
}

TEST_P(SpikeHub, NamesWhatIsUnpluggedAndStopsTheOtherMotors) {
  bench_->hub.plug(3, 0);
  device().connect();
  EXPECT_EQ(error_from([&] { return device().rotate(by(0, 0, Work::kLook)); }).code(), "sensor_unplugged");
  bench_->hub.plug(3, 63);
  EXPECT_EQ(error_from([&] { return device().rotate(by(0, 0, Work::kLook)); }).code(), "wrong_sensor");
  in(100, [&] { bench_->hub.plug(1, 0); });
  EXPECT_CONTAINS(error_from([&] { return device().rotate(by(900, 900)); }).what(), "nothing on port B");
  EXPECT_LE(powered_after_action().count(), 10);
  bench_->hub.plug(1, 61);
  EXPECT_CONTAINS(error_from([&] { return device().connect(); }).what(), "a sensor on port B");
}

TEST_P(SpikeHub, RefusesAFlatBatteryAndALeg) {
  EXPECT_EQ(error_from([&] { return device().drive({}); }).code(), "unsuited_device");
  plant().set_battery(6.5);
  EXPECT_EQ(error_from([&] { return device().connect(); }).code(), "battery_flat");
}

TEST_P(SpikeHub, SaysThatTheFirmwareIsWrongIfAModuleIsMissing) {
  type(
      "\x03"
      "import sys; del sys.modules['color_sensor']\r");
  wait(100);
  const Error error = error_from([&] { return device().connect(); });
  EXPECT_EQ(error.code(), "wrong_firmware");
  EXPECT_CONTAINS(error.what(), "color_sensor");
}

INSTANTIATE_TEST_SUITE_P(Pythons, SpikeHub, testing::Values("CPython", "MicroPython"),
                         [](const auto& python) { return python.param; });

/// Writes the same text again and again, whatever it is told.
class Babbler : public sim::Brick {
 public:
  explicit Babbler(std::string_view text) : text_(text.begin(), text.end()) {}
  void tick() override { send(text_); }
  void receive(std::uint8_t /*byte*/) override {}
  void port_opened() override {}
  void restart() override {}
  void press_run() override {}

 private:
  hal::Bytes text_;
};

TEST(SpikeDriver, SoonGivesUpOnWhatIsNoHub) {
  for (const auto& [text, code] :
       {std::pair("", "link_lost"), {"$GPGGA,1\r\n", "wrong_device"}, {">>> ", "link_lost"}}) {
    sim::World world({}, Seed{1});
    Babbler babbler(text);
    sim::Wire wire(sim::spike::kUsb, babbler, world, Seed{2});
    world.every_tick([&] { wire.tick(); });
    const StopFlag stop;
    hal::spike::Driver driver(wire, world, stop);
    EXPECT_EQ(error_from([&] { return driver.connect(); }).code(), code) << text;
    EXPECT_LT(world.now().count(), 5000) << text;
  }
}

TEST(SpikeEmulator, SaysWhenPythonIsMissing) {
  sim::Plant plant({}, Seed{1});
  const Error error = error_from([&] { const sim::spike::Hub hub(plant, {.interpreter = {"no-such-python"}}); });
  EXPECT_EQ(error.code(), "emulator_failed");
  EXPECT_CONTAINS(error.what(), "no-such-python is not installed");
}

}  // namespace
}  // namespace ttt::test
