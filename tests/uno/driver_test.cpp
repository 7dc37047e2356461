// These test the plotter's driver against the emulator, in what is peculiar to the Uno.

#include <gtest/gtest.h>

#include "game/catalogue.hpp"
#include "hal/uno/core/plotter_messages.hpp"
#include "rig/rig.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"

namespace ttt::hal::uno {
namespace {

using namespace std::chrono_literals;

/// Returns a leg with the most steps that one can have. It only waits, for 750 ms.
Leg full_leg() {
  Leg leg{.deadline_ms = 2000, .step_count = kMostSteps};
  leg.steps[0] = {.kind = Step::Kind::kHome, .pegs = {-1, -1}};
  for (int index = 1; index < kMostSteps; ++index) leg.steps[index].time_ms = 50;
  return leg;
}

class UnoDriver : public testing::Test {
 protected:
  StopFlag stop;
  sim::SimulatedRobot table{sim::PlantSpec(), "uno", Seed{1}, stop};
  Device& device = table.device();
};

TEST(PlotterMessages, TheLargestLegAndReportFitAFrameAndComeBack) {
  Leg leg = full_leg();
  leg.slid[kY] = -1;
  leg.steps[15] = {.kind = Step::Kind::kTravel, .pegs = {-7, 8}, .look = true, .time_ms = 65535};
  Frame frame;
  ASSERT_TRUE(pack(leg, frame));
  Leg back;
  ASSERT_TRUE(unpack(frame, back));
  EXPECT_EQ(back.slid[kY], -1);
  EXPECT_EQ(back.steps[15].pegs[kX], -7);
  EXPECT_EQ(back.steps[15].time_ms, 65535);

  LegReport report{.look_count = kMostLooks};
  report.looks[11] = {.signal = -300, .unrest = 1023};
  frame = {};
  ASSERT_TRUE(pack(report, frame));
  report = {};
  ASSERT_TRUE(unpack(frame, report));
  EXPECT_EQ(report.looks[11].signal, -300);
  EXPECT_EQ(report.looks[11].unrest, 1023);
}

TEST(PlotterMessages, AnInvalidLegIsRefused) {
  Frame valid;
  ASSERT_TRUE(pack(full_leg(), valid));
  const auto accepted = [&](auto damage) {
    Frame frame = valid;
    damage(frame);
    Leg leg;
    return unpack(frame, leg);
  };
  EXPECT_TRUE(accepted([](Frame& /*frame*/) {}));
  EXPECT_FALSE(accepted([](Frame& frame) { --frame.length; }));
  EXPECT_FALSE(accepted([](Frame& frame) { ++frame.length; }));
  EXPECT_FALSE(accepted([](Frame& frame) { frame.value[1] = 101; })) << "power";
  EXPECT_FALSE(accepted([](Frame& frame) { frame.value[21] = 17, frame.length += 6; })) << "steps";
  EXPECT_FALSE(accepted([](Frame& frame) { frame.value[22] = 5; })) << "kind of step";
}

TEST_F(UnoDriver, NoiseNeverInterruptsTheLongestLeg) {
  table.wire()->set_noise(0.01);
  device.connect();
  for (int count = 0; count < 500; ++count) ASSERT_EQ(device.drive(full_leg()).end, LegEnd::kDone) << count;
}

TEST_F(UnoDriver, ASpellOfSilenceInterruptsALegButAHiccupDoesNot) {
  device.connect();
  Milliseconds from{0};
  Milliseconds spell{0};
  table.world().every_tick(
      [&] { table.set_link_cut(table.world().now() > from && table.world().now() < from + spell); });
  const auto end_after_silence = [&](Milliseconds length) {
    from = table.world().now() + 100ms;
    spell = length;
    return device.drive(full_leg()).end;
  };
  EXPECT_EQ(end_after_silence(120ms), LegEnd::kDone);
  EXPECT_EQ(end_after_silence(260ms), LegEnd::kInterrupted);
}

TEST_F(UnoDriver, TellsAFlatBatteryFromOneThatIsSwitchedOff) {
  table.plant().set_battery(6.5);
  const Error flat = test::error_from([this] { return device.connect(); });
  EXPECT_EQ(flat.code(), "battery_flat");
  EXPECT_CONTAINS(flat.what(), "6.5 V");
  table.plant().set_battery(0);
  EXPECT_CONTAINS(test::error_from([this] { return device.connect(); }).what(), "Switch it on");
}

TEST(UnoTurns, PlaceEveryPieceWithOnePerCentOfBytesSpoilt) {
  controller::Config config;
  config.simulator.emulate = "uno";
  const StopFlag stop;
  rig::Rig rig(config, Seed{5}, stop);
  rig.simulated()->wire()->set_noise(0.01);
  sim::Pieces& pieces = rig.simulated()->plant().pieces();
  const std::unique_ptr<game::Strategy> strategy = game::make_strategy("flat");
  Random random(5);
  for (Seed turn = 0; turn < 200; ++turn) {
    const game::Board board = random.pick(game::robot_positions());
    pieces.lay_out(board);
    pieces.supply();
    const controller::TurnResult result = rig.press_run(*strategy, turn);
    ASSERT_TRUE(result.move) << "turn " << turn << ": " << result.message;
    ASSERT_EQ(pieces.board().text(), board.with(*result.move, game::Piece::kRobot).text()) << "turn " << turn;
    ASSERT_EQ(pieces.drops().size(), 1U) << "turn " << turn;
  }
}

TEST(UnoConfig, Loads) { EXPECT_EQ(controller::load_config(test::source_path("config/uno.toml")).device, "uno"); }

}  // namespace
}  // namespace ttt::hal::uno
