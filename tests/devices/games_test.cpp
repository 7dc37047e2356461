#include "controller/turn.hpp"
#include "game/catalogue.hpp"
#include "rig/plant_spec.hpp"
#include "tests/devices/observed_robot.hpp"
#include "tests/support/pegs.hpp"

namespace ttt::test {
namespace {

using game::Piece;

class Games : public testing::TestWithParam<std::string> {
 protected:
  /// One game against a visitor who moves at random. After each Run, the table must show exactly the move reported.
  static void play_game(ObservedRobot& robot, const controller::Config& config, bool robot_starts, Seed seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    const std::unique_ptr<game::Strategy> strategy = game::make_strategy("flat");
    Random random(seed);
    sim::Plant& plant = robot.table.plant();
    sim::Pieces& pieces = plant.pieces();
    pieces.lay_out({});
    for (bool visitors_move = !robot_starts; !game::outcome(pieces.board()); visitors_move = true) {
      const game::CellSet free = pieces.board().cells(Piece::kEmpty);
      if (visitors_move) pieces.put(free.nth(random.below(free.size())), Piece::kVisitor);
      pieces.supply();
      const game::Board before = pieces.board();

      const controller::TurnResult result =
          controller::play_turn({robot.table.device(), robot.table.world()}, {config, *strategy, seed});

      ASSERT_EQ(result.code.name(), "") << before.text() << ": " << result.message;
      EXPECT_EQ(result.reading->board(), before);
      ASSERT_EQ(result.move.has_value(), !game::outcome(before));
      ASSERT_EQ(pieces.board().text(), (result.move ? before.with(*result.move, Piece::kRobot) : before).text());
      EXPECT_LE(result.move ? *pieces.error_mm(*result.move) : 0, 8);
      EXPECT_EQ(result.outcome, game::outcome(pieces.board()));
      EXPECT_TRUE(plant.motors_stopped());
      EXPECT_LT(sim::distance_mm(plant.grip_point(), plant.spec().start), 12);
    }
    EXPECT_TRUE(std::ranges::none_of(pieces.drops(), &sim::Drop::onto_piece));
  }

  static void play_games(const controller::Config& config, Seed count) {
    ObservedRobot robot(rig::plant_spec(config), GetParam(), Seed{11});
    for (Seed seed = 0; seed < count; ++seed) play_game(robot, config, seed % 2 == 1, seed);
  }
};

TEST_P(Games, ArePlayedToTheEndWhoeverStarts) { play_games({}, 4); }

TEST_P(Games, ArePlayedByTheClassicProcedure) { play_games({.procedure = "classic"}, 1); }

TEST_P(Games, ArePlayedOnARobotThatIsBuiltOtherwise) {
  controller::Config config;
  pegs_of(config).axes[hal::kX] = {.pegs = 11, .speed_mm_per_s = 120, .reversed = true};
  pegs_of(config).axes[hal::kY] = {.pegs = 10, .speed_mm_per_s = 135};
  pegs_of(config).pliers_reversed = true;
  pegs_of(config).layout.columns = {5, 7, 9};
  pegs_of(config).layout.rows = {4, 6, 8};
  config.simulator.robot_raw = 640;
  config.simulator.visitor_raw = 715;
  play_games(config, 2);
}

TEST_P(Games, ArePlayedOnABatteryOfOneOrTwoOhms) {
  constexpr double kStallAmps = 0.36;
  for (const double ohms : {1, 2}) {
    ObservedRobot robot({.stall_sag_volts = kStallAmps * ohms}, GetParam(), Seed{12});
    play_game(robot, {}, false, Seed{5});
  }
}

INSTANTIATE_TEST_SUITE_P(Devices, Games, testing::ValuesIn(device_names()), test_name);

}  // namespace
}  // namespace ttt::test
