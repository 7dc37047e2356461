#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>

#include "game/audit.hpp"
#include "game/catalogue.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace ttt::game {
namespace {

using namespace std::chrono_literals;
using test::run_ttt;

struct Failure {
  std::string file;
  std::string body;
  std::string code;
};

/// A script that answers 5, but on the board X........ reaches `body`, which is its line 3.
std::unique_ptr<Strategy> script_with(const Failure& failure) {
  const bool lua = failure.file.ends_with(".lua");
  const std::string text = lua ? "function choose(b)\nif b ~= 'X........' then return 5 end\n" + failure.body + "\nend"
                               : "def choose(b):\n if b != 'X........': return 5\n " + failure.body;
  const auto limit = failure.code == "strategy_timeout" ? 500ms : 60000ms;
  return make_strategy_from_text(*language_of(failure.file), failure.file, text, {limit, [](std::string_view) {}});
}

TEST(Scripts, AFailureShowsFileLineAndBoardAndTheNextMoveWorks) {
  for (const Failure& failure : std::vector<Failure>{
           {"a.py", "return 1", "strategy_illegal_move"},
           {"a.py", "return None", "strategy_bad_answer"},
           {"a.py", "return 1 / 0", "strategy_crashed"},
           {"a.py", "while True: print('more')", "strategy_timeout"},
           {"a.lua", "return 10", "strategy_illegal_move"},
           {"a.lua", "return 2.5", "strategy_bad_answer"},
           {"a.lua", "return io.open('x')", "strategy_crashed"},
           {"a.lua", "return load('return 5')()", "strategy_crashed"},
           {"a.lua", "assert(os or require or dofile or loadfile or debug or coroutine or string.dump)",
            "strategy_crashed"},
           {"a.lua", "while true do pcall(function() while true do end end) end", "strategy_timeout"},
           {"a.lua", "return ('a'):rep(200):find(('a-'):rep(30) .. 'b')", "strategy_timeout"},
           {"a.lua", "setmetatable({}, {__gc = function() while true do end end}) collectgarbage()",
            "strategy_timeout"},
           {"a.lua", "pcall(string.rep, 'x', 1e9) return 5", "strategy_memory"},
           {"a.lua", "local t = {} while true do pcall(table.insert, t, {}) end", "strategy_memory"}}) {
    SCOPED_TRACE(failure.body);
    const auto strategy = script_with(failure);
    Random random(1);
    const Error error = test::error_from([&] { return ask(*strategy, Board::parse("X........"), random); });
    EXPECT_EQ(error.code(), failure.code);
    EXPECT_EQ(error.kind(), Error::Kind::kFault);
    EXPECT_CONTAINS(error.what(), failure.file + ", line 3, failed on the board X........");
    EXPECT_EQ(ask(*strategy, Board(), random).cell.number, 5);
  }
}

TEST(Scripts, ASyntaxErrorIsAFaultAndAMissingFileABadCall) {
  const test::Scratch scratch;
  for (const char* name : {"a.py", "a.lua"}) {
    const auto broken = run_ttt({"audit", "--json", "--strategy", scratch.write(name, "\n= (")});
    EXPECT_EQ(broken.status, 4);
    EXPECT_EQ(broken.object()["code"], "strategy_syntax");
    EXPECT_CONTAINS(broken.object()["message"], "line 2");
  }
  EXPECT_EQ(run_ttt({"audit", "--strategy", scratch.path("none.py")}).status, 2);
}

TEST(Scripts, TheSameStrategyGetsTheSameAuditInEachLanguage) {
  const auto audit_of = [](const std::string& strategy) {
    const auto finished = run_ttt({"audit", "--json", "--time-limit", "60", "--strategy", strategy});
    EXPECT_EQ(finished.status, 1);
    test::JsonLine fields = finished.object();
    fields.erase("strategy");
    return fields;
  };
  const std::string careful = test::source_path("examples/strategies/careful");
  const test::JsonLine expected = audit_of(careful + ".toml");
  EXPECT_EQ(audit_of(careful + ".py"), expected);
  EXPECT_EQ(audit_of(careful + ".lua"), expected);
  EXPECT_EQ(audit_of("exec:bash '" + careful + ".sh'"), expected);
}

TEST(Scripts, PythonStartsOnceForAnAuditAndItsPrintsAreShown) {
  std::vector<std::string> prints;
  const auto strategy =
      make_strategy_from_text(Language::kPython, "a.py", "print(9)\ndef choose(b): return b.index('.') + 1",
                              {60s, [&](std::string_view line) { prints.emplace_back(line); }});
  EXPECT_TRUE(audit(*strategy).can_lose());
  EXPECT_EQ(prints, std::vector<std::string>{"9"});
}

TEST(Scripts, PythonStartsInALocaleWithoutUtf8) {
  const test::Scratch scratch;
  const std::string file = scratch.write("a.py", "def choose(b): return 5, 'café'");
  const test::Finished finished = run_ttt({"move", "X........", "--json", "--strategy", file}, "",
                                          {"LC_ALL=C", "PYTHONUTF8=0", "PYTHONCOERCECLOCALE=0"});
  EXPECT_EQ(finished.object()["rule"], "café");
}

TEST(Scripts, AProgramMayAnswerOneBoardAndExit) {
  const auto strategy = make_strategy("exec:read board; printf '5 middle'", {60s});
  Random random(1);
  for (int move = 0; move < 3; ++move) EXPECT_EQ(ask(*strategy, Board(), random).rule, "middle");
}

TEST(Scripts, NoDescendantOutlivesATimeoutCtrlCOrKill) {
  for (const int signal : {0, SIGINT, SIGKILL}) {
    const test::Scratch scratch;
    const std::string command =
        "exec:setsid sleep 100 & echo $! > '" + scratch.path("id") + "'; echo started >&2; wait";
    test::Process program(
        test::ttt_command({"audit", "--strategy", command, "--time-limit", signal == 0 ? "1" : "100"}));
    program.await("started\n");
    if (signal != 0) program.signal(signal);
    EXPECT_EQ(program.wait().status, signal == 0 ? 4 : 128 + signal);
    const std::string grandchild = "/proc/" + std::to_string(std::stoi(scratch.read("id")));
    for (int tries = 0; signal != 0 && tries < 3000 && test::exists(grandchild); ++tries) ::usleep(10'000);
    EXPECT_FALSE(test::exists(grandchild)) << signal;
  }
}

TEST(Classroom, EachStarterPlaysAndIsNeverOverwritten) {
  const test::Scratch scratch;
  for (const char* name : {"a.toml", "a.py", "a.lua"}) {
    EXPECT_EQ(run_ttt({"strategy", "new", scratch.path(name)}).status, 0);
    EXPECT_EQ(run_ttt({"move", "OO.XX....", "--json", "--strategy", scratch.path(name)}).object()["move"], "3");
    EXPECT_EQ(run_ttt({"strategy", "new", scratch.path(name)}).status, 2);
  }
  std::vector<test::JsonLine> listed = run_ttt({"strategy", "list", "--json"}).objects();
  EXPECT_EQ(listed.size(), built_ins().size());
  for (test::JsonLine& built_in : listed) {
    EXPECT_EQ(run_ttt({"move", "X........", "--strategy", built_in["name"]}).status, 0) << built_in["name"];
  }
}

TEST(Classroom, ABrokenEntryForfeitsOnlyItsOwnGames) {
  const test::Scratch scratch;
  scratch.write("class/ann.toml", "rules = ['win']");
  scratch.write("class/bob.toml", "rules = [");
  scratch.write("class/cy.lua", "function choose(b) error('oops') end");
  scratch.write("class/notes.txt", "Not a strategy.");
  const std::vector<std::string> call{"arena", scratch.path("class"), "perfect", "--games", "10", "--seed", "7",
                                      "--json"};
  const test::Finished finished = run_ttt(call);
  std::vector<test::JsonLine> rows = finished.objects();
  ASSERT_EQ(rows.size(), 5U);
  EXPECT_EQ(rows[0]["strategy"], "perfect");
  EXPECT_EQ(rows[0]["losses"], "0");
  EXPECT_EQ(rows[1]["forfeits"], "0");
  EXPECT_EQ(rows[3]["forfeits"], "60");
  EXPECT_EQ(rows[4]["games"], "120");
  EXPECT_EQ(run_ttt(call).out, finished.out);
}

TEST(Classroom, TrainingSavesWhatWasLearntAndACurve) {
  const test::Scratch scratch;
  const auto train = [&](const std::string& learner, const std::string& file) {
    return run_ttt({"train", learner, "--seed", "1", "--json", "--out", file, "--curve", scratch.path("c.svg")})
        .objects();
  };
  std::vector<test::JsonLine> lines = train("menace", scratch.path("m.json"));
  ASSERT_EQ(lines.size(), 26U);
  EXPECT_LT(std::stoi(lines[24]["losses"]), std::stoi(lines[0]["losses"]));
  EXPECT_CONTAINS(scratch.read("c.svg"), "<polyline");
  train("genetic", scratch.path("g.toml"));
  EXPECT_FALSE(audit(*make_strategy(scratch.path("g.toml"))).can_lose());
}

}  // namespace
}  // namespace ttt::game
