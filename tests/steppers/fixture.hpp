#pragma once

#include <gmock/gmock.h>

#include <cstdlib>

#include "controller/checkup/plotter.hpp"
#include "evaluation/builder.hpp"
#include "game/rules.hpp"
#include "tests/encoders/fixture.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

/// These checks serve every mechanism but the pegs, and the pneumatic pliers.
namespace ttt::test {

/// The robot must block at cell 9, and the way there passes over taken cells.
constexpr const char* kFarCell = "X.O.X....";

[[nodiscard]] inline controller::Config shipped_config(const std::string& name, const std::string& sensor = "light") {
  controller::Config config = controller::load_config(source_path("config/" + name + ".toml"));
  config.sensor = sensor;
  return config;
}

/// With TTT_ALL_POSITIONS set this plays all 4,520, and otherwise one in `usual_stride`.
inline void play_each_position(const controller::Config& config, std::size_t usual_stride = 60) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe)
  const std::size_t stride = std::getenv("TTT_ALL_POSITIONS") != nullptr ? 1 : usual_stride;
  double worst_mm = 0;
  for (std::size_t at = 0; at < game::robot_positions().size(); at += stride) {
    const game::Board board = game::robot_positions()[at];
    TurnFixture robot(board.text(), at, config);
    const controller::TurnResult result = robot.press_run();
    ASSERT_TRUE(result.code.empty()) << board.text() << result.message;
    ASSERT_EQ(robot.plant().pieces().board(), board.with(result.move.value(), game::Piece::kRobot));
    ASSERT_TRUE(robot.plant().collisions().empty());
    worst_mm = std::max(worst_mm, robot.plant().pieces().error_mm(*result.move).value());
  }
  EXPECT_LE(worst_mm, 8);
  testing::Test::RecordProperty("worst_mm", std::to_string(worst_mm));
}

/// Jams both carriages once the piece has been carried down to `from_y_mm`. The robot must keep it until they are
/// freed.
inline void keeps_the_piece_while_jammed(const controller::Config& config, double from_y_mm) {
  TurnFixture robot(kFarCell, 1, config);
  robot.while_carrying(from_y_mm, [&] {
    for (const hal::Motor axis : hal::kAxes) robot.plant().carriage(axis).set_traction(0);
  });
  for (int runs = 0; runs < 2; ++runs) {
    EXPECT_EQ(robot.press_run().code.name(), "place_unseen");
    EXPECT_TRUE(robot.plant().pieces().holding());
  }
  robot.plant().mend();
  EXPECT_EQ(robot.press_run().message, "");
  EXPECT_EQ(robot.pieces(), "X.O.X...O");
}

[[nodiscard]] inline std::string list_faults(const Checkup& checkup) {
  std::string words;
  for (const Finding& finding : checkup.findings()) {
    if (finding.verdict == Verdict::kFault)
      words += finding.check + " " + std::string(finding.code.name()) + ": " + finding.message + "\n";
  }
  return words;
}

[[nodiscard]] inline std::string doctors_faults(const controller::Config& config, const sim::PlantSpec& spec) {
  TurnFixture robot(".........", 2, config, spec);
  evaluation::Builder builder(robot.table().world(), 2);
  Checkup checkup(builder);
  controller::examine_plotter(checkup, robot.rig.hardware(), config);
  return list_faults(checkup);
}

/// Rehearses setup, and returns the config as it reads back from its file.
[[nodiscard]] inline controller::Config rehearse(const controller::Config& start, const sim::PlantSpec& spec,
                                                 Seed seed) {
  TurnFixture robot(".........", seed, start, spec);
  evaluation::Builder builder(robot.table().world(), seed);
  Checkup checkup(builder);
  const std::optional<controller::Config> fitted = controller::fit_plotter(checkup, robot.rig.hardware(), start);
  EXPECT_EQ(list_faults(checkup), "");
  EXPECT_LE(builder.questions(), 30);
  return controller::parse_config(controller::config_text(fitted.value()), "fitted");
}

[[nodiscard]] inline std::string game_on(const controller::Config& config, const sim::PlantSpec& spec, Seed seed = 3) {
  TurnFixture robot(".........", seed, config, spec);
  return play_whole_game(robot, config);
}

inline void record_and_replay(const std::string& config_path) {
  const Scratch files;
  for (const std::string sensor : {"light", "camera"}) {
    const std::string log = files.path(sensor + ".jsonl");
    const Finished turn =
        run_ttt({"turn", "--config", config_path, "--sensor", sensor, "--board", kFarCell, "--record", log});
    ASSERT_EQ(turn.status, 0) << turn.err;
    const Finished replay = run_ttt({"replay", "--json", log});
    EXPECT_EQ(replay.status, 0) << replay.out << replay.err;
    EXPECT_CONTAINS(replay.out, "\"motion_differs\":false");
  }
}

inline void replay_sample(const std::string& name) {
  const Finished replay = run_ttt({"replay", "--json", source_path("tests/samples/" + name)});
  EXPECT_EQ(replay.status, 0) << replay.out << replay.err;
  EXPECT_CONTAINS(replay.out, "\"motion_differs\":false");
}

inline void soak_briefly(const std::string& config_path) {
  const Finished soak =
      run_ttt({"soak", "--config", config_path, "--turns", "100", "--seed", "1", "--emulate", "none"});
  EXPECT_EQ(soak.status, 0) << soak.out << soak.err;
}

}  // namespace ttt::test
