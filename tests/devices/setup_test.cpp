#include <gmock/gmock.h>

#include <filesystem>

#include "controller/checkup/plotter.hpp"
#include "evaluation/builder.hpp"
#include "evaluation/drawn_robot.hpp"
#include "game/catalogue.hpp"
#include "game/rules.hpp"
#include "sim/plant_file.hpp"
#include "tests/devices/observed_robot.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/pegs.hpp"

namespace ttt::test {
namespace {

using controller::Config;
using hal::kX;
using hal::kY;

/// A simulated builder beside a robot of which the controller knows nothing.
class Rehearsal {
 public:
  explicit Rehearsal(const sim::PlantSpec& spec, const std::string& device = "sim", Seed seed = 6)
      : robot(spec, device, seed), builder(robot.table.world(), seed) {}

  sim::Plant& plant() { return robot.table.plant(); }
  controller::Hardware hardware() { return {robot.table.device(), robot.table.world()}; }

  /// Returns the config as it reads back from its file.
  Config setup() {
    Checkup checkup(builder);
    const std::optional<Config> fitted = controller::fit_plotter(checkup, hardware(), {});
    EXPECT_EQ(faults(checkup), "");
    EXPECT_LE(builder.questions(), 25);
    EXPECT_FALSE(plant().fallen());
    return controller::parse_config(controller::config_text(fitted.value()), "fitted");
  }

  std::string doctor(const Config& config) {
    plant().pieces().lay_out({});
    plant().pieces().supply();
    Checkup checkup(builder);
    controller::examine_plotter(checkup, hardware(), config);
    return faults(checkup);
  }

  /// The visitor begins, and always takes the first free cell.
  void expect_a_whole_game(const Config& config) {
    sim::Pieces& pieces = plant().pieces();
    pieces.lay_out({});
    for (bool over = false; !over;) {
      const auto is_free = [&](game::Cell cell) { return pieces.board().at(cell) == game::Piece::kEmpty; };
      pieces.put(*std::ranges::find_if(game::kCells, is_free), game::Piece::kVisitor);
      pieces.supply();
      const game::Board before = pieces.board();
      const controller::TurnResult result = controller::play_turn(hardware(), {config, *game::make_strategy("flat")});
      ASSERT_TRUE(result.code.empty()) << result.message;
      ASSERT_EQ(pieces.board(), result.move ? before.with(*result.move, game::Piece::kRobot) : before);
      ASSERT_FALSE(plant().fallen());
      over = result.outcome.has_value();
    }
  }

  ObservedRobot robot;
  evaluation::Builder builder;

 private:
  static std::string faults(const Checkup& checkup) {
    std::string words;
    for (const Finding& finding : checkup.findings()) {
      if (finding.verdict == Verdict::kFault)
        words += finding.check + " " + std::string(finding.code.name()) + ": " + finding.message;
    }
    return words;
  }
};

class AnyPlotter : public testing::TestWithParam<std::string> {};

TEST_P(AnyPlotter, GoesFromSetupToAWholeGameAsOthersHaveDescribedIt) {
  SKIP_WITHOUT(shared_path("robots"));
  int robots = 0;
  for (const auto& file : std::filesystem::directory_iterator(shared_path("robots"))) {
    if (file.path().extension() != ".toml") continue;
    SCOPED_TRACE(file.path());
    Rehearsal rehearsal(sim::load_plant(file.path()), GetParam());
    const Config config = rehearsal.setup();
    rehearsal.expect_a_whole_game(config);
    EXPECT_EQ(rehearsal.doctor(config), "");
    ++robots;
  }
  EXPECT_GE(robots, 9);
}

TEST_P(AnyPlotter, KeepsTheUsualRobotRolling) {
  Rehearsal rehearsal({}, GetParam());
  const Config config = rehearsal.setup();
  EXPECT_TRUE(pegs_of(config).rolls());
  EXPECT_EQ(pegs_of(config).layout, motion::pegs::Layout());
}

INSTANTIATE_TEST_SUITE_P(Devices, AnyPlotter, testing::Values("sim", "rcx", "ev3", "uno"), test_name);

TEST(Setup, MeasuresWhatThePlantIsMadeOf) {
  for (Seed seed = 0; seed < 25; ++seed) {
    SCOPED_TRACE(seed);
    const sim::PlantSpec truth = evaluation::draw_robot(seed);
    const Config config = Rehearsal(truth, "sim", seed).setup();
    const motion::pegs::Machine& found = pegs_of(config);
    for (const hal::Motor axis : hal::kAxes) {
      const sim::AxisSpec& real = truth.axes[axis];
      const motion::pegs::AxisConfig& rail = found.axes[axis];
      ASSERT_EQ(rail.peg_count(), real.pegs_mm.size());
      // The ruler's error is in every length, and on an open rail it is also in where the rail begins.
      for (int peg = 0; peg < rail.peg_count(); ++peg) EXPECT_NEAR(rail.peg_mm(peg), real.pegs_mm[peg], 5);
      EXPECT_EQ(rail.reversed, real.reversed);
      EXPECT_EQ(rail.end_stops, real.end_stops);
      EXPECT_NEAR(rail.peg_width_mm, real.peg_width_mm, 0.6);
      EXPECT_NEAR(rail.speed_mm_per_s * 100 / rail.power_percent / real.top_speed_mm_per_s, 1, 0.04);
      EXPECT_NEAR(rail.driven_ms, real.driven_ms, 25);
      EXPECT_NEAR(rail.braked_ms, real.braked_ms, 25);
      EXPECT_NEAR(rail.backlash_mm, real.backlash_mm, 1.2);
    }
    EXPECT_EQ(found.has_own_light(), truth.light.always_on);
    EXPECT_NEAR(found.point(motion::kPlatform).x_mm, truth.platform.x, 6);
    EXPECT_NEAR(found.point(motion::Place::of({8})).y_mm, truth.rows_mm[2], 6);
  }
}

TEST(Setup, LearnsARobotWithEndStopsOnOneRailOnly) {
  for (const hal::Motor open : hal::kAxes) {
    sim::PlantSpec spec;
    spec.axes[open].end_stops = false;
    spec.axes[kX].reversed = spec.axes[kY].reversed = spec.pliers_reversed = spec.light.always_on = true;
    spec.light.room = 20;
    Rehearsal rehearsal(spec);
    rehearsal.expect_a_whole_game(rehearsal.setup());
  }
}

TEST(Setup, LetsNoAxisRollThatStopsAtTheNearEdgeOfAWidePeg) {
  for (const double speed : {50, 80}) {
    sim::PlantSpec spec;
    spec.axes[kY] = {.peg_width_mm = 12, .top_speed_mm_per_s = speed, .driven_ms = 30, .braked_ms = 15};
    Rehearsal rehearsal(spec);
    const Config config = rehearsal.setup();
    EXPECT_FALSE(pegs_of(config).rolls());
    rehearsal.expect_a_whole_game(config);
  }
}

TEST(Doctor, NamesWhatKeepsARobotFromPlayingByTheUsualConfig) {
  const std::vector<std::pair<std::string, std::function<void(sim::PlantSpec&)>>> cases{
      {"y_drive axis_overshoots", [](sim::PlantSpec& spec) { spec.axes[kY].braked_ms = 60; }},
      {"x_pegs pegs_uneven", [](sim::PlantSpec& spec) { spec.axes[kX].pegs_mm[4] += 9; }},
      {"x_end_stop wrong_first_peg",
       [](sim::PlantSpec& spec) {
         spec.axes[kX].pegs_mm = sim::even_pegs(9, 30);
         spec.axes[kX].length_mm = 302;
       }},
      {"stations stations_moved", [](sim::PlantSpec& spec) { spec.columns_mm = {132, 196, 260}; }},
      {"lamp sensor_blind", [](sim::PlantSpec& spec) { spec.light.always_on = true; }},
  };
  for (const auto& [fault, change] : cases) {
    sim::PlantSpec spec;
    change(spec);
    EXPECT_THAT(Rehearsal(spec).doctor({}), testing::StartsWith(fault));
  }
}

TEST(Doctor, NoticesThatAMeasuredRobotHasChanged) {
  sim::PlantSpec spec;
  spec.axes[kY].braked_ms = 70;
  const Config config = Rehearsal(spec).setup();
  spec.axes[kY].braked_ms = 120;
  EXPECT_THAT(Rehearsal(spec).doctor(config), testing::StartsWith("y_drive wrong_drive"));
  spec.axes[kY].braked_ms = 70;
  Rehearsal slipping(spec);
  slipping.robot.table.world().every_tick(
      [&] { slipping.plant().carriage(kX).set_traction(slipping.robot.now_ms() / 700 % 3 == 0 ? 0.7 : 1); });
  EXPECT_THAT(slipping.doctor(config), testing::StartsWith("x_switch drive_unsteady"));
}

}  // namespace
}  // namespace ttt::test
