#include <gtest/gtest.h>

#include <csignal>
#include <fstream>
#include <span>

#include "game/catalogue.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace ttt::test {
namespace {

TEST(Commands, TurnPrintsItsFieldsAndExitStatus) {
  const Finished moved = run_ttt({"turn", "--board", "-x-/ox-/o--", "--seed", "1", "--json"});
  JsonLine fields = moved.object();
  EXPECT_EQ(moved.status, 0);
  EXPECT_EQ(fields["status"] + fields["board"] + fields["move"] + fields["rule"] + fields["outcome"],
            "moved.X.OX.O..1winrobot");
  EXPECT_EQ(fields["table"], "OX.OX.O..");
  EXPECT_GT(std::stod(fields["robot_s"]), 5);

  const Finished refused = run_ttt({"turn", "--board", "xx./.../...", "--json"});
  EXPECT_EQ(refused.status, 3);
  EXPECT_EQ(refused.object()["table"], "XX.......");
  EXPECT_EQ(refused.object()["move"], "null");

  const Finished fault = run_ttt({"turn", "--fault", "belt-jam", "--seed", "1", "--json"});
  EXPECT_EQ(fault.status, 4);
  EXPECT_EQ(fault.object()["status"], "fault");
  EXPECT_EQ(fault.object()["table"], ".........");
}

TEST(Commands, MoveGoesOnPastBadLinesAndExitsWithTheHighestStatus) {
  const Finished batch =
      run_ttt({"move", "--json"}, "\xEF\xBB\xBFxx./.o./...\r\n\r\nnonsense\r\n....O....\r\nXXXOO....");
  std::vector<JsonLine> answers = batch.objects();
  ASSERT_EQ(answers.size(), 4U);
  EXPECT_EQ(answers[0]["move"], "3");
  EXPECT_EQ(answers[1]["code"], "bad_board");
  EXPECT_EQ(answers[2]["code"], "visitors_turn");
  EXPECT_EQ(answers[3]["status"] + answers[3]["outcome"], "overvisitor");
  EXPECT_CONTAINS(batch.err, "Line 3");
  EXPECT_EQ(batch.status, 3);
  EXPECT_EQ(run_ttt({"move", "xo"}).status, 2);
  EXPECT_EQ(run_ttt({"move", "---------", "--json"}).object()["move"], "5");
}

TEST(Commands, PlayFinishesAGameAndEndsCleanlyWithItsInput) {
  const Finished game = run_ttt({"play", "--seed", "1"}, "1\n1\nten\n2\n4\n");
  EXPECT_EQ(game.status, 0);
  for (const char* said : {"That cell is taken", "That is not a cell", "references: O", "by the rule block",
                           "The robot has won", "You 0, the robot 1, drawn 0"}) {
    EXPECT_CONTAINS(game.out, said);
  }
  EXPECT_EQ(run_ttt({"play"}).status, 0);
}

TEST(Commands, ABadCallNamesWhatWasMeant) {
  EXPECT_CONTAINS(run_ttt({"trun"}).err, "turn?");
  const Finished flag = run_ttt({"turn", "--bord", "x", "--json"});
  EXPECT_EQ(flag.status, 2);
  EXPECT_EQ(flag.out, "");
  EXPECT_CONTAINS(flag.err, "--board?");
  EXPECT_EQ(run_ttt({"turn", "--seed", "-1"}).status, 2);
  EXPECT_CONTAINS(run_ttt({"turn", "--fault", "belt_slp"}).err, "belt-slip?");
  EXPECT_CONTAINS(run_ttt({"turn", "--help"}).out, "Examples:");
  EXPECT_CONTAINS(run_ttt({"--version"}).out, "ttt 1.");
}

TEST(Commands, PlayPrintsOnlyObjectsWithJson) {
  std::vector<JsonLine> objects = run_ttt({"play", "--seed", "1", "--json"}, "1\n2\n4\n").objects();
  ASSERT_EQ(objects.size(), 4U);
  EXPECT_EQ(objects[2]["outcome"], "robot");
  EXPECT_EQ(objects[3]["robot"], "1");
}

TEST(Commands, NoOutputDestroysAnInputOrAnEarlierResult) {
  const Scratch scratch;
  const std::string kept = scratch.write("kept.toml", "sensor = 'light'");
  const std::string scans = source_path("examples/recordings/simulated-scans.csv");
  for (const std::vector<std::string>& call : std::vector<std::vector<std::string>>{
           {"replay", scratch.path("typo.jsonl"), "--csv", kept},
           {"replay", scratch.path("typo.jsonl"), "--report", kept},
           {"replay", scans, "--config", kept, "--report", scratch.path("./kept.toml")},
           {"train", "genetic", "--generations", "1", "--out", kept, "--curve", scratch.path("curve.svg")},
           {"train", "menace", "--games", "1", "--out", scratch.path("new.json"), "--curve",
            scratch.path("new.json")}}) {
    EXPECT_EQ(run_ttt(call).status, 2) << call[0] << " " << call[2];
    EXPECT_EQ(scratch.read("kept.toml"), "sensor = 'light'");
  }
  const std::string calibration = source_path("tests/samples/calibration-v1.json");
  EXPECT_CONTAINS(run_ttt({"read", "--calibration", calibration, "--annotate", kept, kept}).err, "would overwrite");
  EXPECT_CONTAINS(
      run_ttt({"calibrate", "--out", kept, "--image", kept, "--board", "xo.......", "--corners", "0 0 99 0 99 99 0 99"})
          .err,
      "would overwrite");
}

TEST(Commands, LostOutputIsAnError) {
  const Finished full = Process({"sh", "-c", R"("$0" move x........ > /dev/full)", build_path("ttt")}).wait();
  EXPECT_EQ(full.status, 2);
  EXPECT_CONTAINS(full.err, "could not be written");
}

TEST(Commands, ChecksFindAMissingStrategyAndAPrintedConfigKeepsItsFiles) {
  const Scratch scratch;
  const std::string config = scratch.write("sub/robot.toml", "strategy = 'ann.toml'");
  EXPECT_EQ(run_ttt({"config", "--config", config}).status, 2);
  EXPECT_EQ(run_ttt({"doctor", "--config", config}).status, 1);
  scratch.write("sub/ann.toml", "rules = [“side”]");
  const std::string printed = scratch.write("printed.toml", run_ttt({"config", "--config", config}).out);
  EXPECT_EQ(run_ttt({"move", ".........", "--config", printed, "--json"}).object()["rule"], "side");
}

TEST(Commands, ReplayReadsStandardInputAndNamesReadingsWithUnits) {
  const std::string table = "robot,visitor,empty,c1,c2,c3,c4,c5,c6,c7,c8,c9\n3V,9V,6V,6V,6V,6V,6V,6V,6V,6V,6V,6V\n";
  EXPECT_EQ(run_ttt({"replay", "-", "--json"}, table).objects().front()["code"], "bad_row");
}

TEST(Commands, TheInstalledProgramWorksOutsideTheCheckout) {
  const Scratch prefix;
  const Finished installed = Process({"cmake", "--install", build_path(""), "--prefix", prefix.path()}).wait();
  ASSERT_EQ(installed.status, 0) << installed.err;
  // Recording a camera turn needs the media module, and the strategy is built into the program.
  const Finished turn = Process({"env", "--chdir=/", prefix.path("bin/ttt"), "turn", "--board", "xx./.o./...",
                                 "--sensor", "camera", "--record", prefix.path("log.jsonl"), "--json"})
                            .wait();
  EXPECT_EQ(turn.object()["table"], "XXO.O....");
  EXPECT_EQ(turn.err, "");
  EXPECT_TRUE(exists(prefix.path("share/ttt/firmware/plotter.hex")));
}

TEST(Commands, CtrlCAndSigtermStopATurn) {
  for (const int number : {SIGINT, SIGTERM}) {
    Process turn(ttt_command({"turn", "--real-time", "--verbose", "--json"}));
    turn.await(": home");
    turn.signal(number);
    const Finished finished = turn.wait();
    EXPECT_EQ(finished.status, 4);
    EXPECT_EQ(finished.object()["code"], "stopped");
  }
}

TEST(Commands, ATurnWithNoImageLoadsNoCodec) {
  const Finished traced = run_ttt({"turn"}, "", {"LD_DEBUG=files"});
  EXPECT_CONTAINS(traced.err, "libstdc++");
  EXPECT_FALSE(contains(traced.err, "imgcodecs") || contains(traced.err, "videoio"));
}

TEST(Commands, TurnPlaysFromRealPhotographs) {
  const std::string folder = shared_path("photos/open/reachy-bricks/");
  SKIP_WITHOUT(folder);
  std::vector<std::array<std::string, 4>> rows(14);
  std::ifstream labels(folder + "labels.csv");
  for (auto& row : rows) {
    for (std::string& field : row) std::getline(labels, field, &field == &row.back() ? '\n' : ',');
  }
  const Scratch scratch;
  const auto& [known, known_board, role, known_corners] = rows[7];
  ASSERT_EQ(run_ttt({"calibrate", "--out", scratch.path("c"), "--image", folder + known, "--board", known_board,
                     "--corners", known_corners})
                .status,
            0);

  int moves = 0;
  for (const auto& [file, text, unused, corners] : std::span(rows).subspan(1)) {
    JsonLine turn = run_ttt({"turn", "--image", folder + file, "--calibration", scratch.path("c"), "--corners", corners,
                             "--seed", "1", "--json"})
                        .object();
    const game::Board board = game::Board::parse(text);
    EXPECT_EQ(turn["board"], text) << file;
    ASSERT_EQ(turn["status"] == "moved", game::may_move(board, game::Piece::kRobot)) << file;
    if (turn["status"] != "moved") continue;
    ++moves;
    EXPECT_EQ(turn["move"], run_ttt({"move", text, "--seed", "1", "--json"}).object()["move"]) << file;
    EXPECT_EQ(turn["table"], board.with({std::stoi(turn["move"])}, game::Piece::kRobot).text()) << file;
  }
  EXPECT_GT(moves, 3);
}

}  // namespace
}  // namespace ttt::test
