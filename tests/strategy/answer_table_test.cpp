#include "game/answer_table.hpp"

#include <gtest/gtest.h>

#include <set>

#include "base/files.hpp"
#include "base/replace.hpp"
#include "game/arena.hpp"
#include "game/audit.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace ttt::game {
namespace {

std::string sample_table_path() { return test::source_path("tests/samples/answers-v1.json"); }

/// Returns the table that a browser would make: the runner is imported, and `ttt` plays no part.
std::string table_of(const std::string& source, const std::string& arguments = "") {
  const std::string program =
      "import json, runner, sys; print(json.dumps(runner.answer_table(sys.stdin.read()" + arguments + ")))";
  const test::Finished finished = test::Process({"/usr/bin/env", "python3", "-B", "-c", program}, source,
                                                {"PYTHONPATH=" + test::source_path("game/script")})
                                      .wait();
  EXPECT_EQ(finished.err, "");
  return finished.out;
}

TEST(AnswerTable, TheSampleOfVersion1PlaysAndAudits) {
  const auto strategy = make_strategy(sample_table_path());
  Random random(1);
  EXPECT_EQ(ask(*strategy, Board::parse("XX.OO...."), random).rule, "win");
  std::set<int> openings;
  for (int game = 0; game < 50; ++game) openings.insert(ask(*strategy, Board(), random).cell.number);
  EXPECT_EQ(openings, (std::set{1, 9}));
  EXPECT_TRUE(audit(*strategy).sampled);
  EXPECT_EQ(dynamic_cast<AnswerTable&>(*strategy).printed().front(), "I start");
  EXPECT_EQ(test::run_ttt({"turn", "--json", "--strategy", sample_table_path()}).status, 0);
}

TEST(AnswerTable, AFileAndItsTableGetTheSameAuditThoughItUsesChanceAndMemory) {
  const test::Scratch scratch;
  for (const std::string source :
       {"import random\nown = random.Random()\ncalls = 0\ndef choose(b):\n global calls\n calls += 1\n"
        " cells = empty_cells(b)\n if len(cells) < 6: return cells[0]\n"
        " return cells[own.randrange(2)] if calls % 3 else random.choice(cells), f'call {calls}'",
        "import random\ndef choose(b):\n cells = empty_cells(b)\n"
        " return cells[random.randrange(2) if len(cells) > 1 else 0] if random.random() > 0.0001 else 1 / 0",
        "def choose(b) return 5"}) {
    const auto audit_of = [&](const std::string& ending, const std::string& text) {
      const std::string path = scratch.write("ann" + ending, text);
      std::string out = test::run_ttt({"audit", "--json", "--strategy", path}).out;
      replace_all(out, path, "ann");
      return out;
    };
    const std::string expected = audit_of(".py", source);
    EXPECT_CONTAINS(expected, "ann");
    EXPECT_EQ(audit_of(".json", table_of(source)), expected);
  }
}

TEST(AnswerTable, AFailureStaysOnItsBoardAndAnEndlessLoopIsEndedWithoutASignal) {
  Random random(1);
  AnswerTable partly("ann", table_of("def choose(b):\n return 5"));
  EXPECT_EQ(ask(partly, Board(), random).cell.number, 5);
  EXPECT_CONTAINS(test::error_from([&] { return ask(partly, Board::parse("O...X...."), random); }).what(),
                  "ann, line 2, failed on the board O...X....: it chose cell 5, which is taken");

  AnswerTable stuck("bob",
                    table_of("def choose(b):\n while True:\n  try: b = b[:]\n  except: pass", ", time_limit=0.1"));
  EXPECT_CONTAINS(test::error_from([&] { return audit(stuck); }).what(),
                  "bob, line 2, failed on the board .........: it gave no answer within 0.1 s");
}

TEST(AnswerTable, ADamagedTableIsRefused) {
  const std::string sample = read_file(sample_table_path(), "sample", kLongestAnswerTable);
  for (const auto& [from, to, message] : std::vector<std::array<std::string, 3>>{
           {R"("version":1)", R"("version":2)", "newer version"},
           {"ttt-answers", "ttt-menace", "format"},
           {"]]}}", "", "not JSON"},
           {R"("errors":[])", R"("errors":[{"kind":"odd"}])", "kind"},
           {R"("X........":[[2,)", R"("X........":[[1,)", "cell 1 is taken"},
           {R"("X........":[[2,)", R"("X........":[[10,)", "9"},
           {R"("X........")", R"("OO.......")", "not a board on which O may move"},
           {R"("X........")", R"(".X.......")", "no answer for the board X........"}}) {
    std::string text = sample;
    replace_all(text, from, to);
    const Error error = test::error_from([&] { return AnswerTable("ann", text); });
    EXPECT_EQ(error.code(), "bad_answer_table");
    EXPECT_CONTAINS(error.what(), message);
  }
  EXPECT_EQ(test::error_from([] { return AnswerTable("ann", std::string(kLongestAnswerTable + 1, ' ')); }).code(),
            "file_too_large");
}

TEST(Tournament, EachKeptGameEndsAsItsMovesSay) {
  std::size_t reported = 0;
  const Tournament tournament =
      play_tournament(entrants_named({"easy", "medium", sample_table_path()}),
                      {.games = 10, .kept_games = 20, .on_match = [&](const Match&, std::size_t done, std::size_t) {
                         reported = done;
                       }});
  ASSERT_EQ(reported, 3U);
  for (const Match& match : tournament.matches) {
    ASSERT_EQ(match.games.size(), 20U);
    long long wins = 0;
    for (const PlayedGame& game : match.games) {
      Board board;
      Piece mover = game.starter == 0 ? Piece::kRobot : Piece::kVisitor;
      for (const Cell cell : game.moves) board = board.with(cell, std::exchange(mover, opponent(mover)));
      const Outcome won = game.side == 0 ? Outcome::kRobot : Outcome::kVisitor;
      EXPECT_EQ(outcome(board), game.ending == PlayedGame::Ending::kDrawn ? Outcome::kDraw : won);
      wins += outcome(board) == Outcome::kRobot ? 1 : 0;
    }
    EXPECT_EQ(match.records[0].wins, wins);
  }
}

}  // namespace
}  // namespace ttt::game
