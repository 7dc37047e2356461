// Recorded turns, played again.

#include "replay/replay.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <map>

#include "controller/result_json.hpp"
#include "game/catalogue.hpp"
#include "replay/library.hpp"
#include "replay/turn_view.hpp"
#include "rig/device_choice.hpp"
#include "rig/rig.hpp"
#include "sim/faults.hpp"
#include "tests/replay/helpers.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {
namespace {

namespace fs = std::filesystem;
using controller::TurnResult;
using replay::RecordedTurn;

/// Everything in a result, to the millisecond and the last digit of each confidence.
std::string all_of(const TurnResult& result) {
  return result_json(result, controller::ResultForm::kLog).text() +
         std::string(result.sound ? name(*result.sound) : "");
}

/// Plays a seeded turn on some robot, perhaps under a fault, and adds what it was to `seen`.
TurnResult play_seeded_turn(Seed seed, const std::string& log, std::map<std::string, int>& seen) {
  Random random(seed);
  controller::Config config;
  config.recording.file = log;
  const std::vector<std::string> emulations = rig::suitable_emulations(config);
  const std::size_t device = seed % (emulations.size() + 1);
  if (device > 0) config.simulator.emulate = emulations[device - 1];
  if (random.chance(0.15)) config.sensor = "camera";
  if (random.chance(0.1)) config.procedure = "classic";
  const StopFlag stop;
  rig::Rig rig(config, seed, stop);
  sim::Pieces& pieces = rig.simulated()->plant().pieces();
  const game::Board board = random.pick(game::robot_positions());
  pieces.lay_out(random.chance(0.1) ? board.with(random.pick(game::kCells), game::Piece::kVisitor) : board);
  pieces.supply();
  sim::FaultInjector injector(*rig.simulated(), seed);
  if (const sim::Fault& fault = random.pick(sim::faults()); random.chance(0.8) && fault.applies(*rig.simulated())) {
    injector.arm(fault, {10'000, 100});
  }

  TurnResult result = rig.press_run(*game::make_strategy(random.chance(0.5) ? "flat" : "random"), seed);
  ++seen["device " + config.simulator.emulate];
  ++seen["sensor " + config.sensor];
  ++seen["status " + std::string(name(result.status))];
  for (const sim::Fault* fault : injector.struck()) ++seen["fault " + std::string(fault->name)];
  return result;
}

TEST(Replay, SeededTurnsAcrossDevicesSensorsAndFaultsComeOutIdentical) {
  const char* const wanted = std::getenv("TTT_REPLAY_TURNS");
  const Seed turns = wanted != nullptr ? std::stoull(wanted) : 80;
  std::map<std::string, int> seen;
  replay::Replayer replayer({});
  for (Seed seed = 1; seed <= turns; ++seed) {
    const Scratch scratch;
    const TurnResult played = play_seeded_turn(seed, scratch.path("turn.jsonl"), seen);
    const RecordedTurn recorded = replay::load_turn(scratch.path("turn.jsonl"), 1).value();
    const replay::Replayed replayed = replayer.replay(recorded);
    ASSERT_FALSE(replayed.difference) << "seed " << seed << ": " << replayed.difference->words;
    ASSERT_EQ(all_of(replayed.result), all_of(played)) << "seed " << seed;

    const auto again = replay::Replayer({.config = &recorded.config}).replay(recorded);
    ASSERT_FALSE(again.difference) << "seed " << seed << ", read again: " << again.difference->words;
    ASSERT_EQ(result_json(again.result).text(), result_json(played).text()) << "seed " << seed;
    ASSERT_EQ(again.caveat, "") << "seed " << seed;
  }
  for (const char* kind : {"status moved", "status refused", "status fault", "sensor camera", "sensor light"}) {
    EXPECT_GT(seen[kind], 0) << kind;
  }
  for (const auto& [kind, count] : seen) std::printf("%5d %s\n", count, kind.c_str());
}

class Recorded : public testing::Test {
 protected:
  [[nodiscard]] std::string file_ending(const std::string& extension) const {
    for (const auto& file : fs::directory_iterator(scratch.path("logs"))) {
      if (file.path().extension() == extension) return file.path().filename().string();
    }
    return "none";
  }

  Scratch scratch;
  std::string log = scratch.path("logs/turns.jsonl");
};

TEST_F(Recorded, RecordingChangesNothingInTheTurn) {
  for (const char* sensor : {"light", "camera"}) {
    EXPECT_EQ(record(log, "X...O...X", {"--sensor", sensor}).out,
              run_ttt({"turn", "--board", "X...O...X", "--seed", "7", "--json", "--sensor", sensor}).out);
  }
}

TEST_F(Recorded, ARefusalOrAFaultThatReplaysAlikeIsNoFinding) {
  const JsonLine refused = record(log, "XX.XO....").object();
  const JsonLine failed = record(log, "X........", {"--fault", "belt-jam"}).object();
  const Finished run = run_replay({log});
  for (const char* field : {"status", "board", "move", "rule", "outcome", "code", "message"}) {
    EXPECT_EQ(run.objects().at(0).at(field), refused.at(field));
    EXPECT_EQ(run.objects().at(1).at(field), failed.at(field));
  }
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run_replay({log, "--strategy", "flat"}).status, 0);
}

TEST_F(Recorded, AnotherRouteIsLocatedAndItsScanIsStillRead) {
  record(log, "XX..O....");
  edit(log, R"("do":"home","pegs":[1,1])", R"("do":"home","pegs":[1,2])");
  const Finished run = run_replay({log});
  const JsonLine turn = run.objects().front();
  EXPECT_EQ(run.status, 1);
  EXPECT_CONTAINS(turn.at("difference"), "steps[0].pegs[1] was 2 and is now 1");
  const std::string text = contents(log);
  EXPECT_EQ(std::stoi(turn.at("difference_line")), 1 + std::count(text.data(), &text[text.find("[1,2]")], '\n'));
  EXPECT_EQ(turn.at("move"), "3");
  EXPECT_EQ(turn.at("motion_differs"), "true");

  EXPECT_EQ(run_replay({log, "--strategy", "perfect"}).status, 0);
}

TEST_F(Recorded, AnotherReadingOrResultDiffers) {
  record(log, "XX..O....");
  const std::string text = contents(log);
  for (const std::string& altered : {replaced(text, R"("signal":)", R"("signal":1)"),
                                     replaced(text, R"("code":null,"move":3)", R"("code":null,"move":4)"),
                                     replaced(text, R"("gave":{"move":3)", R"("gave":{"move":1)")}) {
    EXPECT_EQ(run_replay({scratch.write("altered.jsonl", altered)}).status, 1);
  }
}

TEST_F(Recorded, AnotherStrategyListsOnlyTheTurnsWhoseMoveChanges) {
  const std::string lowest = "exec:sh " + scratch.write("lowest.sh", "while read -r board; do echo 3; done\n");
  record(log, "XX..O....");
  record(log, "X..XO....", {"--fault", "no-piece"});
  const Finished run = run_ttt({"replay", log, "--strategy", lowest});
  EXPECT_EQ(run.status, 1) << run.err;
  EXPECT_CONTAINS(run.out, "the move was cell 7 and is now cell 3");
  EXPECT_FALSE(contains(run.out, "XX..O...."));

  const std::string failed = scratch.path("failed.jsonl");
  ASSERT_EQ(record(failed, "..X......", {"--fault", "lost-piece"}).status, 4);
  EXPECT_EQ(run_replay({failed, "--strategy", lowest}).status, 4);
  record(log, "..X......");
  EXPECT_EQ(run_replay({log, "--strategy", lowest}).status, 4);
}

TEST_F(Recorded, AnotherConfigListsTheBoardsThatChange) {
  record(log, "XX..O....");
  const Finished run =
      run_replay({log, "--config", scratch.write("strict.toml", "[light]\nleast_contrast_raw = 100\n")});
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(run.objects().front().at("code"), "references_alike");
  EXPECT_EQ(parse_fields(run.objects().front().at("recorded")).at("board"), "XX..O....");
  EXPECT_EQ(run_replay({log, "--config", scratch.write("moved.toml", "[layout]\nneutral_pegs = [0, 1]\n")}).status, 0);
}

TEST_F(Recorded, FramesAndPhotographsAreReadAgainWithAnotherCalibration) {
  record(log, "X...O...X", {"--sensor", "camera"});
  const std::string frame = scratch.path("logs/" + board_picture(replay::load_turn(log, 1).value()).value());
  const std::string right = scratch.path("logs/" + file_ending(".json"));
  const std::string corners =
      run_ttt({"read", "--calibration", right, frame, "--json"}).objects().front().at("corners");
  const std::string swapped = scratch.path("swapped.json");
  ASSERT_EQ(
      run_ttt({"calibrate", "--out", swapped, "--image", frame, "--board", "O...X...O", "--corners", corners}).status,
      0);
  const std::string copy = scratch.write("photo.png", contents(frame));
  ASSERT_EQ(run_ttt({"turn", "--image", copy, "--calibration", right, "--corners", corners, "--record", log}).status,
            0);
  fs::remove(copy);

  EXPECT_EQ(run_replay({log}).status, 0);
  EXPECT_EQ(run_replay({log, "--calibration", right}).status, 0);
  const Finished run = run_replay({log, "--calibration", swapped});
  EXPECT_EQ(run.objects().at(0).at("differs"), "true");
  EXPECT_EQ(run.objects().at(1).at("board"), "O...X...O");
  EXPECT_EQ(run.status, 1);

  const std::string alone = scratch.write("alone/turns.jsonl", contents(log));
  EXPECT_CONTAINS(run_replay({alone}).err, "is not there");
  EXPECT_EQ(run_replay({alone, "--strategy", "flat"}).status, 0);
}

TEST_F(Recorded, ALogNeverRunsItsStrategyOrOpensThePathsInItsConfig) {
  const std::string script =
      scratch.write("mine.sh", "touch " + scratch.path("ran") + "\nwhile read -r board; do echo 3; done\n");
  record(log, "XX..O....", {"--strategy", "exec:sh " + script});
  ASSERT_TRUE(fs::remove(scratch.path("ran")));
  edit(log, R"(device = \"sim\")", R"(device = \"uno\")");
  edit(log, R"(port = \"\")", R"(port = \")" + scratch.path("no-port") + R"(\")");
  edit(log, R"(calibration = \"\")", R"(calibration = \")" + scratch.path("no-calibration") + R"(\")");
  const std::string before = contents(log);

  EXPECT_EQ(run_replay({log}).status, 0);
  EXPECT_EQ(run_replay({log, "--config", scratch.write("empty.toml", "version = 1\n")}).status, 0);
  EXPECT_EQ(contents(log), before);
  edit(log, R"("result":{"board":"XX..O....")", R"("result":{"board":"X...O....")");
  edit(log, R"("do":"home")", R"("do":"wait")");
  EXPECT_EQ(run_replay({log}).objects().front().at("rule"), "block");
  EXPECT_FALSE(exists(scratch.path("ran")));
}

TEST_F(Recorded, ALogOpensNoFileOutsideItsFolder) {
  record(log, "X...O...X", {"--sensor", "camera"});
  const std::string text = contents(log);
  for (const char* extension : {".png", ".json"}) {
    const std::string name = file_ending(extension);
    const std::string outside = scratch.write("outside", scratch.read("logs/" + name));
    fs::create_symlink(outside, scratch.path("logs/link"));
    fs::create_directory_symlink(scratch.path(), scratch.path("logs/up"));
    for (const std::string& path : {outside, {"../outside"}, {"link"}, {"up/outside"}, {".."}, name + "\\u0000"}) {
      const Finished run = run_replay({scratch.write("logs/turns.jsonl", replaced(text, name, path))});
      EXPECT_EQ(run.objects().front().at("code"), "log_file_refused") << path;
      EXPECT_EQ(run.status, 2);
    }
    fs::remove(scratch.path("logs/link"));
    fs::remove(scratch.path("logs/up"));
  }
}

TEST_F(Recorded, TheExportPlaysAsTheTurnsDid) {
  record(log, "X...O...X");
  record(log, "XXXOO....");
  record(log, "....X....", {"--fault", "gain-fade"});
  const std::string table = scratch.path("logs/scans.csv");
  const std::vector<JsonLine> turns = run_replay({scratch.path("logs"), "--csv", table}).objects();
  EXPECT_EQ(run_replay({scratch.path("logs"), "--csv", table}).objects(), turns);
  const std::vector<JsonLine> rows = run_replay({table}).objects();
  ASSERT_EQ(rows.size(), 4U);
  for (std::size_t at = 0; at < 3; ++at) {
    for (const char* field : {"status", "board", "move"}) EXPECT_EQ(rows[at].at(field), turns[at].at(field));
  }
}

TEST_F(Recorded, NoOutputOverwritesARecording) {
  record(log, "X........");
  const std::string other = scratch.write("other.jsonl", contents(log));
  const std::string table = scratch.write("logs/mine.csv", "robot,visitor,empty\n");
  for (const std::string& output : {log, other, table}) {
    const std::string before = contents(output);
    for (const char* flag : {"--report", "--csv"})
      EXPECT_CONTAINS(run_replay({scratch.path("logs"), flag, output}).err, "overwrite");
    EXPECT_EQ(contents(output), before);
  }
}

TEST_F(Recorded, TheReportStandsAloneAndKeepsTextAsText) {
  record(log, "X...O...X");
  record(log, "X...O...X", {"--sensor", "camera"});
  edit(log, R"("strategy":"flat")", R"("strategy":"<script>alert(1)</script>")");
  ASSERT_EQ(run_replay({log, "--report", scratch.path("day.html")}).status, 0);
  const std::string page = scratch.read("day.html");
  for (const char* part : {"The board and the move", "references and their margins", "s path", "Where the seconds went",
                           "Drift across the day", "data:image/jpeg", "simulated", "&#60;script&#62;"}) {
    EXPECT_CONTAINS(page, part);
  }
  for (const char* part : {"<script", "http:", "https:", "src=\"/", "\"nan", "inf\""})
    EXPECT_FALSE(contains(page, part)) << part;
}

TEST_F(Recorded, TheDrawnPathFollowsTheSimulatedHead) {
  controller::Config config;
  config.recording.file = log;
  const StopFlag stop;
  rig::Rig rig(config, 3, stop);
  sim::Plant& plant = rig.simulated()->plant();
  plant.pieces().supply();
  std::vector<sim::Point> truth;
  rig.simulated()->world().every_tick([&] { truth.push_back(plant.grip_point()); });
  ASSERT_TRUE(rig.press_run(*game::make_strategy("flat"), 3).move);

  const std::vector<replay::ListedTurn> listed = replay::list_turns(scratch.path());
  ASSERT_EQ(listed.size(), 1U);
  EXPECT_FALSE(replay::load_turn(log, 2));
  const std::vector<motion::Waypoint> path = head_path(replay::load_turn(listed[0].file, listed[0].line).value());
  double sum_mm = 0;
  for (std::size_t time = 0; time < truth.size(); ++time) {
    const motion::Point drawn = head_at(path, hal::Milliseconds(time));
    sum_mm += std::hypot(drawn.x_mm - truth[time].x, drawn.y_mm - truth[time].y);
  }
  EXPECT_LT(sum_mm / static_cast<double>(truth.size()), 16);  // Half a piece.
}

// Neither of these may need today's route to be the one that was recorded.
TEST(Samples, ALogOfVersionOneIsStillRead) {
  const Scratch scratch;
  const Finished run = run_replay(
      {source_path("tests/samples/log-v1.jsonl"), "--strategy", "perfect", "--report", scratch.path("r.html")});
  const std::vector<JsonLine> turns = run.objects();
  ASSERT_EQ(turns.size(), 4U) << run.err;
  EXPECT_EQ(turns[0].at("board"), "XX..O....");
  EXPECT_EQ(turns[0].at("move"), "3");
  EXPECT_EQ(turns[1].at("outcome"), "visitor");
  EXPECT_EQ(turns[2].at("code"), "no_piece");
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run_replay({source_path("tests/samples/log-v1.jsonl")}).status, 0);
}

TEST(Samples, TheExamplesAreWholeAndLabelledAsSimulated) {
  const std::vector<replay::ListedTurn> turns = replay::list_turns(source_path("examples/recordings"));
  ASSERT_GE(turns.size(), 10U);
  for (const replay::ListedTurn& turn : turns) EXPECT_TRUE(turn.simulated);
  EXPECT_EQ(run_replay({source_path("examples/recordings")}).status, 0);
}

}  // namespace
}  // namespace ttt::test
