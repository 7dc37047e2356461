#include <gtest/gtest.h>

#include <csignal>

#include "controller/config/config.hpp"
#include "game/catalogue.hpp"
#include "rig/plant_spec.hpp"
#include "rig/rig.hpp"
#include "sim/brick_server.hpp"
#include "sim/spike/hub.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace ttt::test {
namespace {

using game::Piece;

controller::Config shipped_config() { return controller::load_config(source_path("config/spike.toml")); }

TEST(SpikeGames, ArePlayedToTheEndWithTheShippedConfig) {
  controller::Config config = shipped_config();
  config.device = "sim";
  config.simulator.emulate = "spike";
  const StopFlag stop;
  rig::Rig rig(config, Seed{3}, stop);
  const std::unique_ptr<game::Strategy> strategy = game::make_strategy("flat");
  sim::Pieces& pieces = rig.simulated()->plant().pieces();
  Random visitor(Seed{4});
  for (const bool visitor_starts : {true, false}) {
    pieces.lay_out({});
    for (bool visitors_move = visitor_starts; !game::outcome(pieces.board()); visitors_move = true) {
      const game::CellSet free = pieces.board().cells(Piece::kEmpty);
      if (visitors_move) pieces.put(free.nth(visitor.below(free.size())), Piece::kVisitor);
      const game::Board before = pieces.board();
      if (game::outcome(before)) break;
      pieces.supply();
      const controller::TurnResult result = rig.press_run(*strategy, Seed{5});
      ASSERT_TRUE(result.move) << before.text() << ": " << result.message;
      ASSERT_EQ(pieces.board().text(), before.with(*result.move, Piece::kRobot).text());
      EXPECT_LE(*pieces.error_mm(*result.move), 8);
    }
  }
}

TEST(SpikeCommands, NeedNoConfigAndTheirLogReplays) {
  const Scratch folder;
  const std::string log = folder.path("turn.jsonl");
  const Finished turn =
      run_ttt({"turn", "--json", "--emulate", "spike", "--seed", "1", "--board", "XX./.O./...", "--record", log});
  EXPECT_EQ(turn.object()["table"], "XXO.O....") << turn.out;
  const Finished replay = run_ttt({"replay", "--json", log});
  EXPECT_EQ(replay.status, 0) << replay.out;
  EXPECT_EQ(replay.objects().front()["motion_differs"], "false");
}

TEST(SpikeCommands, RefuseAConfigThatTheDeviceCannotServe) {
  const Scratch folder;
  const auto refusal = [&](const std::string& config, const std::string& device) {
    const Finished turn = run_ttt({"turn", "--config", folder.write("robot.toml", config), "--emulate", device});
    EXPECT_EQ(turn.status, 2);
    return turn.err;
  };
  EXPECT_CONTAINS(refusal("", "spike"), "set `mechanism` in the config to encoders");
  EXPECT_CONTAINS(refusal("mechanism = 'encoders'\nlight.lamp = 'pliers'", "spike"), "light.lamp = \"always\"");
  EXPECT_CONTAINS(refusal("mechanism = 'encoders'", "rcx"), "and an RCX cannot");
}

// The hub's clock never runs ahead of the real one, so a busy machine cannot fail this test.
TEST(SpikeCommands, AKilledHostLeavesTheMotorsRunningForLessThanHalfASecond) {
  sim::Plant plant(rig::plant_spec(shipped_config()), Seed{1});
  plant.carriage(hal::kX).set_traction(0);  // Homing would now take several seconds.
  sim::spike::Hub hub(plant, {});
  hal::RealClock clock;
  int now_ms = 0;
  int last_turning_ms = 0;
  sim::BrickServer server(sim::spike::kUsb, hub, Seed{2}, clock, [&] {
    plant.tick();
    ++now_ms;
    if (plant.carriage(hal::kX).belt_mm_per_s() != 0) last_turning_ms = now_ms;
  });
  Process host(ttt_command({"turn", "--device", "spike", "--port", server.path(), "--no-record"}));
  while (last_turning_ms == 0 && now_ms < 60'000) server.serve_a_moment();
  ASSERT_GT(last_turning_ms, 0);

  host.signal(SIGKILL);
  EXPECT_EQ(host.wait().status, 128 + SIGKILL);
  const int killed_ms = now_ms;
  while (now_ms < killed_ms + 1200) server.serve_a_moment();
  EXPECT_GT(last_turning_ms, killed_ms);
  EXPECT_LE(last_turning_ms, killed_ms + 500);
}

}  // namespace
}  // namespace ttt::test
