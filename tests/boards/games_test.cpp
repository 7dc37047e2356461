// These tests cover the rules and the solver, and call the tables' commands as their users do.

#include <gtest/gtest.h>

#include "boards/mole/rules.hpp"
#include "boards/ovid/settings.hpp"
#include "boards/ovid/solver.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace ttt::test {
namespace {

using boards::Move;
using boards::OvidRules;
using game::Board;
using game::Piece;

std::string config_for(const std::string& table) { return source_path("config/" + table + ".toml"); }

std::vector<JsonLine> having(const Finished& run, const std::string& key, const std::string& value) {
  std::vector<JsonLine> found = run.objects();
  std::erase_if(found, [&](JsonLine& object) { return object[key] != value; });
  return found;
}

TEST(OvidRules, EachVariantHasItsOwnSteps) {
  const auto from_1_and_2 = [](const std::string& moves) {
    const OvidRules rules = boards::OvidSettings{.moves = moves}.variant();
    return std::pair(rules.reach({1}).bits(), rules.reach({2}).bits());
  };
  EXPECT_EQ(from_1_and_2("orthogonal"), std::pair(0012U, 0025U));
  EXPECT_EQ(from_1_and_2("lines"), std::pair(0032U, 0025U));
  EXPECT_EQ(from_1_and_2("king"), std::pair(0032U, 0075U));
  EXPECT_EQ(from_1_and_2("free"), std::pair(0776U, 0775U));
}

TEST(OvidSolver, GivesTheKnownValues) {
  for (const auto& [moves, value, plies] : {std::tuple("orthogonal", "first", "9"),
                                            {"lines", "first", "9"},
                                            {"king", "draw", "null"},
                                            {"FREE", "draw", "null"}}) {
    JsonLine solved = run_ttt({"ovid", "solve", "--moves", moves, "--json"}).object();
    EXPECT_EQ(solved["value"], value) << moves;
    EXPECT_EQ(solved["plies"], plies) << moves;
    EXPECT_EQ(solved["states"], "5390") << moves;
  }
}

// Values that meet these conditions in every state are the true ones, whatever found them: a win always gets nearer,
// and from a draw no move wins and one draws.
TEST(OvidSolver, NeverGivesValueAway) {
  for (const OvidRules& rules : boards::ovid_variants()) {
    const boards::Solver solver(rules);
    for (const boards::State& state : solver.states()) {
      const Board& board = state.board;
      const boards::PositionValue value = solver.value(board, state.mover);
      const auto next = [&](const Move& move) { return solver.value(after(board, move), opponent(state.mover)); };
      const std::vector<Move> best = solver.best_moves(board, state.mover);
      ASSERT_EQ(best.empty(), game::has_line(board, opponent(state.mover))) << board.text();
      ASSERT_EQ(best.empty(), value.sign < 0 && value.plies == 0) << board.text();
      for (const Move& move : rules.moves(board, state.mover)) ASSERT_LE(-next(move).sign, value.sign) << board.text();
      for (const Move& move : best) {
        ASSERT_EQ(-next(move).sign, value.sign) << board.text();
        ASSERT_TRUE(value.sign == 0 || next(move).plies < value.plies) << board.text();
      }
    }
  }
}

TEST(MoleStrategy, IsShownAPositionThatItKnowsWithNoTakenCellFree) {
  for (const char* const text : {".........", "XX.......", "OO.O.....", "XX.XX....", "XOXXOOOX.", "OO.O.O.OO"}) {
    const Board board = Board::parse(text);
    const Board shown = boards::nearest_position(board);
    EXPECT_TRUE(game::may_move(shown, Piece::kRobot)) << text;
    EXPECT_TRUE((shown.cells(Piece::kEmpty) & ~board.cells(Piece::kEmpty)).empty()) << text;
    EXPECT_EQ(shown == board, game::may_move(board, Piece::kRobot)) << text;
  }
  EXPECT_TRUE(game::winning_cells(boards::nearest_position(Board::parse("OO.......")), Piece::kRobot).contains({3}));
}

TEST(TableCommands, EndCleanlyAtTheEndOfInput) {
  const std::vector<std::vector<std::string>> calls{{"tiles"},
                                                    {"ovid", "play"},
                                                    {"mole"},
                                                    {"play", "--config", config_for("tiles")},
                                                    {"play", "--config", config_for("ovid"), "--first", "robot"},
                                                    {"play", "--config", config_for("mole")}};
  for (const auto& call : calls) {
    for (const char* const input : {"",
                                    "\xEF\xBB\xBF"
                                    "5\r\n5\r\n0\n\n-3\nfive\n1 2 3\n1-2\nn\n9"}) {
      const Finished run = run_ttt(call, input);
      EXPECT_EQ(run.status, 0) << run.err;
      EXPECT_CONTAINS(run.out, "Goodbye.");
    }
  }
}

TEST(TableCommands, TheThirdRepetitionDrawsOvidsGame) {
  const Finished run = run_ttt({"ovid", "play", "--opponent", "person", "--json"},
                               "1\n4\n2\n5\n7\n9\n2 3\n9 8\n3 2\n8 9\n2-3\n9,8\n32\n8\n9\n");
  std::vector<JsonLine> ends = having(run, "type", "end");
  ASSERT_EQ(ends.size(), 1U);
  EXPECT_EQ(ends[0]["outcome"], "draw");
  EXPECT_EQ(ends[0]["plies"], "14");
}

TEST(TableCommands, TheHelperMovesForTheComputerBeforeThePlayerIsAsked) {
  for (const char* const seed : {"1", "2", "3"}) {
    const Finished run = run_ttt({"ovid", "play", "--moves", "king", "--seed", seed, "--json"}, "1\n");
    EXPECT_EQ(having(run, "type", "move").size(), 2U) << run.out;
  }
}

TEST(TableCommands, TheMolesScoreIsKept) {
  const Scratch state;
  for (const char* const losses : {"1", "2"}) {
    const Finished run = run_ttt({"mole", "--level", "hard", "--strategy", "perfect", "--seed", "1", "--json"},
                                 "\n\n\n\n\n\n", {"XDG_STATE_HOME=" + state.path()});
    const std::size_t games = having(run, "outcome", "robot").size();
    ASSERT_GE(games, 1U);
    EXPECT_EQ(run.objects().back()["robot"], std::to_string(games * std::stoul(losses)));
  }
}

TEST(TableCommands, ConfigAndMoveTakeAnyTable) {
  EXPECT_CONTAINS(run_ttt({"config", "--config", config_for("mole")}).out, "table = \"mole\"");
  EXPECT_EQ(run_ttt({"move", "--config", config_for("tiles"), "X........"}).status, 0);
}

TEST(TableCommands, RefuseWhatIsNotTheirs) {
  for (const char* const command : {"turn", "soak", "bench", "setup"}) {
    const Finished run = run_ttt({command, "--config", config_for("mole")});
    EXPECT_EQ(run.status, 2) << command;
    EXPECT_CONTAINS(run.err, "is for the plotter");
  }
  EXPECT_CONTAINS(run_ttt({"mole", "--config", config_for("ovid")}).err, "is for the table ovid");
  EXPECT_CONTAINS(run_ttt({"play", "--config", config_for("ovid"), "--device", "rcx"}).err, "Arduino Uno");
  EXPECT_EQ(run_ttt({"ovid", "solve", "--moves", "knight"}).status, 2);
  EXPECT_EQ(run_ttt({"ovid", "play", "--strategy", "easy"}).status, 2);
  const Scratch folder;
  EXPECT_EQ(run_ttt({"tiles", "--port", folder.path("absent")}).status, 4);
}

TEST(TableLogs, AreRefereedAgainByReplay) {
  const Scratch folder;
  const std::string log = folder.path("games.jsonl");
  run_ttt({"tiles", "--opponent", "person", "--record", log}, "1\n4\n2\n5\n3\n");
  run_ttt({"ovid", "play", "--opponent", "person", "--record", log}, "1\n4\n2\n5\n7\n9\n2 3\n5 6\n");
  run_ttt({"mole", "--record", log}, "\n\n");
  for (const std::string& file : {log, source_path("tests/samples/tables-v1.jsonl")}) {
    const Finished run = run_ttt({"replay", file, "--json"});
    EXPECT_EQ(run.status, 0) << run.err;
    std::vector<JsonLine> games = run.objects();
    ASSERT_EQ(games.size(), 4U);
    EXPECT_EQ(games[0]["outcome"], "visitor");
    EXPECT_EQ(games[1]["board"], "X.XO.OX.O");
    EXPECT_EQ(games[2]["plies"], "2");
    EXPECT_EQ(games[3]["games"], "3");
  }

  const auto replay_with = [&](const std::string& from, const std::string& to) {
    std::string text = folder.read("games.jsonl");
    return run_ttt({"replay", folder.write("altered.jsonl", text.replace(text.find(from), from.size(), to))}).status;
  };
  EXPECT_EQ(replay_with(R"("outcome":"visitor")", R"("outcome":"robot")"), 1);
  EXPECT_EQ(replay_with(R"("from":2)", R"("from":7)"), 1);
  EXPECT_EQ(replay_with(R"("to":4)", R"("to":40)"), 2);
}

TEST(TableDoctor, PassesEachTableAndNamesWhatIsBuiltOtherwise) {
  const Scratch folder;
  for (const auto& [table, key, code] :
       {std::tuple<std::string, std::string, std::string>("tiles", "box_4_degrees = [90, 150, 30]", "tile_wrong"),
        {"ovid", "sensors = 'optical'", "hole_not_empty"},
        {"mole", "strip = 'rows'", "strip_wrong"}}) {
    const Finished sound = run_ttt({"doctor", "--config", config_for(table), "--json"});
    EXPECT_EQ(sound.status, 0) << sound.out;
    EXPECT_GE(having(sound, "status", "ok").size(), 5U);

    std::string text = "table = '" + table + "'\n";
    const std::string plant = folder.write("plant.toml", text.append(table).append(".").append(key));
    const Finished faulty = run_ttt({"doctor", "--config", config_for(table), "--plant", plant, "--json"});
    EXPECT_EQ(faulty.status, 1);
    EXPECT_EQ(having(faulty, "code", code).size(), 1U) << faulty.out;
  }
}

TEST(MoleCalibration, GivesEachPadItsOwnThresholdInLinesThatAConfigTakes) {
  const Scratch folder;
  const Finished found = run_ttt({"mole", "--calibrate", "--seed", "7"});
  ASSERT_EQ(found.status, 0) << found.err;
  const std::string config = folder.write("mole.toml", "table = 'mole'\n[mole]\n" + found.out);
  EXPECT_EQ(run_ttt({"doctor", "--config", config, "--seed", "7"}).status, 0);
  EXPECT_NE(run_ttt({"mole", "--calibrate", "--seed", "8"}).out, found.out);
}

TEST(TableEmulator, AnswersOnAPseudoTerminal) {
  const Process emulator(ttt_command({"emulate", "ovid"}));
  const Finished run =
      run_ttt({"doctor", "--config", config_for("ovid"), "--device", "uno", "--port", emulator.first_line()});
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_CONTAINS(run.out, "ovid firmware 1.1");
  EXPECT_CONTAINS(run_ttt({"mole", "--port", emulator.first_line()}).err, "ttt flash mole");
}

}  // namespace
}  // namespace ttt::test
