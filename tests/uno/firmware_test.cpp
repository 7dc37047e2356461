// These tests run the real plotter.hex under libsimavr, with its pins wired to the plant as docs/uno.md says.

#include <gtest/gtest.h>

#include <algorithm>

#include "controller/turn.hpp"
#include "game/catalogue.hpp"
#include "hal/uno/driver.hpp"
#include "rig/plant_spec.hpp"
#include "sim/uno/board.hpp"
#include "sim/world.hpp"
#include "tests/support/avr/chip.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"

namespace ttt::test {
namespace {

using namespace std::chrono_literals;
using hal::LegEnd;
using hal::Milliseconds;

class PlotterChip : public Chip {
 public:
  explicit PlotterChip(sim::Plant& plant, const std::string& hex = build_path("firmware/plotter.hex"))
      : Chip(hex), plant_(plant) {}

  void tick() override {
    set_analogue(kA0, plant_.light() * 5000.0 / 1023);
    set_switch(kA1, plant_.contact(hal::kX));
    set_switch(kA2, plant_.contact(hal::kY));
    set_switch(kA3, microseconds() < run_released_us_);
    set_analogue(kA4, plant_.battery_volts() * 1000 / 3);
    Chip::tick();
    plant_.drive(hal::kX, bridge(5, 4, 7));
    plant_.drive(hal::kY, bridge(6, 8, 12));
    plant_.drive(hal::kPliers, bridge(3, 10, 11));
  }
  void press_run() override { run_released_us_ = microseconds() + 40'000; }

  /// Returns what a bridge puts on its motor. A pin that is not driven is pulled down, and only two high inputs brake.
  [[nodiscard]] sim::Drive bridge(int enable, int forward, int backward) const {
    const auto level = [this](int pin) { return output(pin).value_or(0); };
    const double on = level(2) * level(enable);
    return {.power = supply_share * on * (level(forward) - level(backward)),
            .floating = on == 0 || level(forward) + level(backward) == 0};
  }

  /// A bridge passes on this share of the battery's voltage.
  double supply_share = 1;

 private:
  sim::Plant& plant_;
  double run_released_us_ = 0;
};

class Firmware : public testing::Test {
 protected:
  Firmware() {
    world.every_tick([this] {
      wire.tick();
      if (!plant.motors_stopped()) last_powered = world.now();
    });
  }

  /// The visitor plays at random. Every turn is judged by what lies on the table.
  void play_game(Seed seed, bool visitor_begins) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const controller::Config config;
    const std::unique_ptr<game::Strategy> strategy = game::make_strategy("flat");
    Random random(seed);
    sim::Pieces& pieces = plant.pieces();
    pieces.lay_out({});
    for (bool visitor = visitor_begins; !game::outcome(pieces.board()); visitor = !visitor) {
      const game::Board before = pieces.board();
      if (visitor) {
        std::vector<game::Cell> free;
        for (const game::Cell cell : before.cells(game::Piece::kEmpty)) free.push_back(cell);
        pieces.put(random.pick(free), game::Piece::kVisitor);
        continue;
      }
      pieces.supply();
      const controller::TurnResult result = controller::play_turn({driver, world}, {config, *strategy, seed});
      ASSERT_TRUE(result.move) << result.message;
      ASSERT_EQ(pieces.board().text(), before.with(*result.move, game::Piece::kRobot).text());
      EXPECT_LT(*pieces.error_mm(*result.move), 8);
      EXPECT_TRUE(plant.motors_stopped());
    }
    EXPECT_NE(game::outcome(pieces.board()), game::Outcome::kVisitor);
  }

  /// Drives both axes against their end stops for five seconds, with the pliers opening all the while.
  static hal::Leg long_leg() {
    hal::Leg leg{.deadline_ms = 9000, .step_count = 3};
    leg.tuning.stroke_ms = 5000;
    leg.steps[0] = {.kind = hal::Step::Kind::kHome, .pegs = {-1, -1}};
    leg.steps[1] = {.kind = hal::Step::Kind::kOpen};
    leg.steps[2] = {.kind = hal::Step::Kind::kHome, .time_ms = 5000};
    return leg;
  }

  /// Connects, and returns the moment in the next leg at which `event` will happen, with all three motors running.
  Milliseconds during_leg(const std::function<void()>& event) {
    driver.connect();
    const Milliseconds moment = world.now() + 300ms;
    world.every_tick([=, this] {
      if (world.now() != moment) return;
      EXPECT_TRUE(plant.powered(hal::kX) && plant.powered(hal::kY) && plant.powered(hal::kPliers));
      event();
    });
    return moment;
  }

  sim::World world{sim::PlantSpec(), Seed{1}};
  sim::Plant& plant = world.plant();
  PlotterChip chip{plant};
  sim::Wire wire{sim::uno::kWire, chip, world, Seed{2}};
  StopFlag stop;
  hal::uno::Driver driver{wire, world, stop};
  Milliseconds last_powered{0};
};

TEST_F(Firmware, PlaysWholeGamesWithoutAReset) {
  driver.connect();
  const int resets = chip.resets();
  play_game(1, true);
  play_game(2, false);
  EXPECT_EQ(chip.resets(), resets);
  EXPECT_EQ(chip.overruns(), 0);
}

TEST_F(Firmware, PlaysAWholeGameWithOnePerCentOfBytesSpoilt) {
  wire.set_noise(0.01);
  play_game(3, true);
}

TEST_F(Firmware, PlaysAWholeGameThroughBridgesThatLoseTwoVolts) {
  chip.supply_share = 1 - 2 / sim::kFreshVolts;
  play_game(4, true);
}

TEST_F(Firmware, TimesAMoveAndLooksAtItsEnd) {
  driver.connect();
  int powered_ms = 0;
  int slow_ms = 0;
  int edge_ms = 0;
  world.every_tick([&] {
    powered_ms += plant.powered(hal::kX) ? 1 : 0;
    slow_ms += std::abs(plant.power(hal::kX) - 0.5) < 0.01 ? 1 : 0;
    if (plant.grip_point().x < 16 + 5 * 32 - 4) edge_ms = powered_ms + 1;
  });
  const hal::MoveReport report = driver.move(
      {.axes =
           {{.power_percent = 100, .slow_percent = 50, .edges = 10, .limit_ms = 3000, .run_on_ms = 90, .slow_ms = 70}},
       .settle_ms = 200,
       .work = hal::Move::Work::kLook,
       .pliers_percent = 100,
       .work_ms = 50,
       .deadline_ms = 5000});
  ASSERT_EQ(report.end, LegEnd::kDone);
  EXPECT_EQ(report.axes[hal::kX].edges, 11);
  EXPECT_NEAR(report.axes[hal::kX].counted_ms, edge_ms, 5);
  EXPECT_NEAR(slow_ms, 70, 1);
  EXPECT_NEAR(powered_ms, edge_ms + 90 + 70, 5);
  EXPECT_NEAR(1.0 * report.before / hal::kPartsOfCount, 40, 8);
  EXPECT_NEAR(1.0 * report.lit / hal::kPartsOfCount, 1023 - 760, 8);
  EXPECT_EQ(chip.overruns(), 0);
}

TEST_F(Firmware, LooksByTheSensorsOwnLightInALeg) {
  driver.connect();
  plant.set_own_light(true);
  const hal::LegReport report = driver.drive({.tuning = {.own_light = true},
                                              .deadline_ms = 1000,
                                              .step_count = 1,
                                              .steps = {{.kind = hal::Step::Kind::kTravel, .look = true}}});
  EXPECT_NEAR(report.looks[0].signal, 1023 - 760, 8);
  EXPECT_EQ(last_powered, 0ms);
}

TEST_F(Firmware, SetsItsUartToTheHostsLineSettings) {
  driver.connect();
  // The simulated UART passes bytes at any setting, so the registers UCSR0A, UCSR0C and UBRR0 are judged.
  const int cycles_per_bit = ((chip.data(0xC0) & 2) != 0 ? 8 : 16) * (chip.data(0xC4) + 256 * chip.data(0xC5) + 1);
  EXPECT_NEAR(16e6 / cycles_per_bit, 115'200, 0.025 * 115'200);
  EXPECT_EQ(chip.data(0xC2), 0x06) << "8 data bits, no parity and 1 stop bit";
}

TEST_F(Firmware, GreetsAfterTheBootloaderWithNoMotorTwitching) {
  plant.set_battery(8.4);
  const hal::DeviceStatus status = driver.connect();
  EXPECT_GT(world.now(), 1300ms);
  EXPECT_LT(world.now(), 1600ms);
  EXPECT_EQ(status.description, "Arduino Uno, plotter firmware 1.3");
  EXPECT_NEAR(*status.battery_volts, 8.4, 0.05);
  EXPECT_EQ(last_powered, 0ms);
}

// The sample is the firmware as release 1.0.0 built it.
TEST(FirstFirmware, StillPlaysAndAsksToBeReplacedBeforeAMoveOrALookByOwnLight) {
  sim::World world{sim::PlantSpec(), Seed{1}};
  sim::Plant& plant = world.plant();
  PlotterChip chip(plant, source_path("tests/samples/release-1.0.0/plotter.hex"));
  sim::Wire wire{sim::uno::kWire, chip, world, Seed{2}};
  world.every_tick([&] { wire.tick(); });
  const StopFlag stop;
  hal::uno::Driver driver{wire, world, stop};
  EXPECT_EQ(driver.connect().description, "Arduino Uno, plotter firmware 1.1");

  const hal::Move move{.axes = {{.power_percent = 100, .run_on_ms = 500}}, .deadline_ms = 1000};
  const hal::Leg leg{.tuning = {.own_light = true},
                     .deadline_ms = 1000,
                     .step_count = 1,
                     .steps = {{hal::Step::Kind::kTravel, {2, 0}}}};
  for (const Error& error :
       {error_from([&] { return driver.move(move); }), error_from([&] { return driver.drive(leg); })}) {
    EXPECT_EQ(error.code(), "firmware_version");
    EXPECT_CONTAINS(error.what(), "ttt flash");
  }
  EXPECT_EQ(plant.grip_point().x, 16);

  plant.pieces().lay_out(game::Board::parse("OXXXO...."));
  plant.pieces().supply();
  const controller::Config config;
  EXPECT_EQ(controller::play_turn({driver, world}, {config, *game::make_strategy("flat")}).message, "");
  EXPECT_EQ(plant.pieces().board().text(), "OXXXO...O");
}

/// Ratchets on the real firmware in a file.
struct ChipWithRatchets {
  explicit ChipWithRatchets(const std::string& hex) : chip(world.plant(), hex) {
    world.every_tick([this] { wire.tick(); });
  }

  controller::Config config = controller::load_config(source_path("config/steppers.toml"));
  sim::World world{rig::plant_spec(config), Seed{1}};
  PlotterChip chip;
  sim::Wire wire{sim::uno::kWire, chip, world, Seed{2}};
  StopFlag stop;
  hal::uno::Driver driver{wire, world, stop};
};

TEST(FirmwareWithRatchets, PlaysTheLastTwoTurnsOfAGame) {
  ChipWithRatchets robot(build_path("firmware/plotter.hex"));
  sim::Pieces& pieces = robot.world.plant().pieces();
  pieces.lay_out(game::Board::parse("X.O.X...."));
  const auto play = [&] {
    pieces.supply();
    return controller::play_turn({robot.driver, robot.world}, {robot.config, *game::make_strategy("flat")}).message;
  };
  EXPECT_EQ(play(), "");
  pieces.put(game::Cell{2}, game::Piece::kVisitor);
  EXPECT_EQ(play(), "");
  EXPECT_EQ(pieces.board().text(), "XXO.XO..O");
  EXPECT_LT(pieces.error_mm(game::Cell{6}).value_or(99), 8);
  EXPECT_EQ(robot.chip.overruns(), 0);
}

TEST(FirmwareWithRatchets, Version2StillMovesButAsksToBeReplacedBeforeAnyPulse) {
  ChipWithRatchets robot(source_path("tests/samples/plotter-1.2.hex"));
  const controller::TurnResult result =
      controller::play_turn({robot.driver, robot.world}, {robot.config, *game::make_strategy("flat")});
  EXPECT_EQ(result.code.name(), "firmware_version");
  EXPECT_CONTAINS(result.message, "ttt flash");
  EXPECT_EQ(robot.world.plant().grip_point().x, 16);
  const hal::Move move{.axes = {{.power_percent = 100, .run_on_ms = 100}}, .deadline_ms = 1000};
  EXPECT_EQ(robot.driver.move(move).end, LegEnd::kDone);
}

TEST_F(Firmware, BrakesWithin250MsOfASilentHost) {
  const Milliseconds cut = during_leg([this] { wire.set_cut(true); });
  const int resets = chip.resets();
  EXPECT_EQ(error_from([this] { return driver.drive(long_leg()); }).code(), "link_lost");
  EXPECT_LE(last_powered - cut, 250ms);
  EXPECT_FALSE(chip.bridge(5, 4, 7).floating);
  EXPECT_EQ(chip.resets(), resets);
  RecordProperty("motors_off_ms", static_cast<int>((last_powered - cut).count()));
}

TEST_F(Firmware, TheWatchdogFreesTheMotorsOfAHungProgramWhichThenPlaysOn) {
  const Milliseconds hung = during_leg([this] { chip.hang(); });
  const int resets = chip.resets();
  EXPECT_EQ(driver.drive(long_leg()).end, LegEnd::kInterrupted);
  EXPECT_LE(last_powered - hung, 150ms);
  world.sleep(1s);
  EXPECT_EQ(chip.resets(), resets + 1);
  RecordProperty("motors_off_ms", static_cast<int>((last_powered - hung).count()));
  EXPECT_EQ(driver.drive({.deadline_ms = 100, .step_count = 1, .steps = {long_leg().steps[0]}}).end, LegEnd::kDone);
}

TEST_F(Firmware, TheResetButtonInterruptsALeg) {
  const Milliseconds pressed = during_leg([this] { chip.port_opened(); });
  EXPECT_EQ(driver.drive(long_leg()).end, LegEnd::kInterrupted);
  EXPECT_LE(last_powered, pressed);
}

TEST_F(Firmware, KeepsALegsDeadlineToTheMillisecond) {
  const Milliseconds start = during_leg([] {}) - 300ms;
  hal::Leg leg = long_leg();
  leg.deadline_ms = 4000;
  EXPECT_EQ(driver.drive(leg).end, LegEnd::kDeadline);
  EXPECT_NEAR(static_cast<double>((last_powered - start).count()), 4005, 5);
}

TEST_F(Firmware, SetsEachMotorsPowerAndDirectionAndThenBrakes) {
  during_leg([this] {
    EXPECT_NEAR(chip.bridge(5, 4, 7).power, -0.6, 0.005);
    EXPECT_NEAR(chip.bridge(6, 8, 12).power, 0.35, 0.005);
    EXPECT_NEAR(chip.bridge(3, 10, 11).power, 0.8, 0.005);
    stop.raise();
  });
  hal::Leg leg = long_leg();
  leg.tuning = {.reversed = {false, true, false}, .power_percent = {60, 35, 80}};
  EXPECT_EQ(driver.drive(leg).end, LegEnd::kStopped);
  for (const int pin : {3, 4, 5, 6, 7, 8, 10, 11, 12}) EXPECT_EQ(chip.output(pin), 1.0) << "D" << pin;
}

TEST_F(Firmware, SoundsEachNoteOnTheBeeperAndThenFallsSilent) {
  driver.connect();
  std::vector<double> edges_us;
  chip.watch(9, [&](bool /*high*/) { edges_us.push_back(chip.microseconds()); });
  driver.play(hal::Sound::kWin);
  world.sleep(2s);

  ASSERT_FALSE(edges_us.empty());
  double start_us = edges_us.front();
  for (const hal::Note note : hal::tune(hal::Sound::kWin)) {
    const auto edge = std::ranges::lower_bound(edges_us, start_us + note.length_ms * 500);
    ASSERT_GT(edges_us.end() - edge, 20);
    EXPECT_NEAR(10e6 / (edge[20] - edge[0]), note.hertz, 2);
    start_us += note.length_ms * 1000;
  }
  EXPECT_NEAR(edges_us.back(), start_us, 3000);
}

TEST_F(Firmware, ReportsAPressOfRunOnce) {
  driver.connect();
  EXPECT_FALSE(driver.run_pressed());
  chip.press_run();
  world.sleep(100ms);
  EXPECT_TRUE(driver.run_pressed());
  EXPECT_FALSE(driver.run_pressed());
}

}  // namespace
}  // namespace ttt::test
