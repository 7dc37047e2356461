#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>

#include "base/files.hpp"
#include "game/arena.hpp"
#include "game/audit.hpp"
#include "game/script/scripts.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace ttt::game {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kFirstEmpty = "def choose(b): return b.index('.') + 1\n";

TEST(AClass, GetsASheetEachAndHearsOfFilesPassedOver) {
  const test::Scratch scratch;
  scratch.write("class/ann.lua", "print('<i>hello')\nfunction choose(b) return empty_cells(b)[1], '<u>' end");
  scratch.write("class/<s>bob.py", "def choose(b) return 5");
  scratch.write("class/cy.toml", "rules = [");
  scratch.write("class/di.toml", "rules = []");
  scratch.write("class/pat.py.txt", kFirstEmpty);
  scratch.write("class/late/dee.py", kFirstEmpty);
  for (const std::string command : {"audit", "arena"}) {
    const test::Finished finished = test::run_ttt({command, scratch.path("class"), "--report", scratch.path("r.html")});
    EXPECT_EQ(finished.status, command == "audit" ? 4 : 0);
    EXPECT_CONTAINS(finished.err, "ann.lua: <i>hello");
    const std::string page = scratch.read("r.html");
    for (const std::string& text : {finished.err, page}) {
      EXPECT_CONTAINS(text, "rename it pat.py");
      EXPECT_CONTAINS(text, "dee.py");
    }
    EXPECT_CONTAINS(page, "End this line with a colon.");
    EXPECT_CONTAINS(page, command == "audit" ? "The shortest game that it loses" : "Who beat whom");
    for (const char* const markup : {"<i>", "<u>", "<s>"}) EXPECT_EQ(page.find(markup), std::string::npos) << markup;
    EXPECT_EQ(test::run_ttt({command, scratch.path("class"), "--report", scratch.path("class/cy.toml")}).status, 2);
    EXPECT_EQ(scratch.read("class/cy.toml"), "rules = [");
  }
  EXPECT_EQ(test::run_ttt({"audit", scratch.path("class"), "--json"}).objects().size(), 4U);
}

TEST(AClass, EarnsNothingByForfeits) {
  const test::Scratch scratch;
  const Tournament played = play_tournament(entrants_named({scratch.write("a.lua", "function choose(b) return 0 end"),
                                                            scratch.write("b.lua", "function choose(b) end"), "flat"}),
                                            {});
  for (const Standing& row : played.standings) {
    EXPECT_EQ(row.points(), 0) << row.name;
    EXPECT_EQ(row.games(), 200) << row.name;
  }
  EXPECT_EQ(played.standings[0].name, "flat");
  EXPECT_EQ(played.standings[0].walkovers, 200);
  EXPECT_GT(played.standings[1].rank, 1);
}

TEST(AClass, HasEachFileLoadedOnceEvenIfItFails) {
  const test::Scratch scratch;
  scratch.write("class/a.py", "print('@')\n" + std::string(kFirstEmpty));
  scratch.write("class/b.lua", "print('@') error('no')");
  scratch.write("class/c.lua", "print('@') function choose(b) while true do end end");
  const std::string prints =
      test::run_ttt({"arena", scratch.path("class"), "flat", "easy", "--games", "3", "--time-limit", "0.2"}).err;
  for (const std::string name : {"a.py", "b.lua", "c.lua"}) {
    EXPECT_CONTAINS(prints, name + ": @");
    EXPECT_EQ(prints.find(name + ": @"), prints.rfind(name + ": @"));
  }
}

TEST(AClass, MayFollowAGameFromMoveToMove) {
  // Each counts its moves in a place of its own, and fails if the board has another number of its pieces.
  const auto counting_in = [](const std::string& before, const std::string& place, const std::string& first = "pass") {
    return before + "\ndef choose(b, own=" + (place == "own[0]" ? "[0]" : "0") + "):\n " + first + "\n " + place +
           " = " + place + " + 1 if 'O' in b else 0\n assert " + place + " == b.count('O')\n return b.index('.') + 1\n";
  };
  const test::Scratch scratch;
  scratch.write("class/global.py", counting_in("", "n", "global n"));
  scratch.write("class/list.py", counting_in("kept = ([0],)", "kept[0][0]"));
  scratch.write("class/default.py", counting_in("", "own[0]"));
  scratch.write("class/attribute.py", counting_in("", "choose.n"));
  scratch.write("class/globals.py", counting_in("", "globals()['n']"));
  scratch.write("class/_kept.py", "n = [0]");
  scratch.write("class/module.py", counting_in("import _kept", "_kept.n[0]"));
  scratch.write("class/late.py", counting_in("", "n[0]", "from _kept import n"));
  scratch.write("class/closure.py",
                "def make(n):\n def choose(b):\n  n[0] = n[0] + 1 if 'O' in b else 0\n  assert n[0] == b.count('O')\n"
                "  return b.index('.') + 1\n return choose\nchoose = make([0])");
  scratch.write("class/count.lua",
                "function choose(b) n = b:find('O') and n + 1 or 0\n"
                "assert(n == select(2, b:gsub('O', ''))) return empty_cells(b)[1] end");
  scratch.write("class/forgetful.py", kFirstEmpty);
  const std::string program =
      scratch.write("program.py", counting_in("import sys", "choose.n") + "for line in sys.stdin: print(choose(line))");
  const auto entries = arena_entries({scratch.path("class"), "exec:python3 " + program, "random"});
  for (const Standing& row : play_tournament(entrants_named(entries), {.games = 3}).standings) {
    EXPECT_EQ(row.forfeits, 0) << row.name;
  }
}

TEST(AClass, HasPlainPythonKnownToRememberNothing) {
  const auto strategy = make_python_strategy(
      "a.py", "from random import choice\nBEST = (5, 1)\ndef choose(b): return choice([c for c in BEST])", {});
  Random random(1);
  std::ignore = ask(*strategy, Board(), random);
  EXPECT_TRUE(dynamic_cast<ProcessStrategy&>(*strategy).forgetful());
}

TEST(AClass, MayBeLargerThanTwoGroups) {
  const test::Scratch scratch;
  std::vector<std::string> entries(130, "flat");
  const std::string file = scratch.write("a.lua", "function choose(b) return empty_cells(b)[1] end");
  entries[0] = entries[64] = entries[129] = file;
  for (const Standing& row : play_tournament(entrants_named(entries), {.games = 1}).standings) {
    EXPECT_EQ(row.wins + row.draws + row.losses, 2 * 129) << row.entry;
    EXPECT_EQ(row.forfeits, 0) << row.entry;
    EXPECT_EQ(row.losses > 0, row.name == file) << row.entry;
  }
}

TEST(AClass, SeesTheTableSoFarAfterCtrlC) {
  const test::Scratch scratch;
  const std::string file = scratch.write(
      "a.lua", "n = 0 function choose(b) n = n + 1 if n == 999 then print('going') end return empty_cells(b)[1] end");
  test::Process program(test::ttt_command({"arena", file, "flat", "--games", "10000000", "--json"}));
  program.await("going");
  program.signal(SIGINT);
  const test::Finished finished = program.wait();
  EXPECT_EQ(finished.status, 130);
  std::vector<test::JsonLine> rows = finished.objects();
  ASSERT_EQ(rows.size(), 3U);
  EXPECT_GT(std::stoi(rows[0]["wins"]), 0);
  EXPECT_EQ(rows[2]["stopped"], "true");
}

TEST(TimeLimit, LeavesOutTheWaitForABusyProcessorAndEndsASleeper) {
  // The script gives way to a rival on one core, so its 0.06 s of work take three times the limit. A kernel that shares
  // a core out by session looks at the autogroup's niceness instead of the process's.
  const std::string give_way =
      "os.nice(10)\n if os.path.exists('/proc/self/autogroup'): os.system('echo 10 > /proc/self/autogroup')\n ";
  const std::string first_core = "import os, time\nos.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\n";
  const test::Process rival(
      {"/usr/bin/env", "python3", "-c", first_core + "print('on', flush=True)\nwhile True: pass"});
  rival.await("on");
  const auto move = [&](const std::string& body) {
    Random random(1);
    const std::string text = first_core + "def choose(b):\n " + body + "\n return 5";
    return ask(*make_strategy_from_text(Language::kPython, "a.py", text, {200ms}), Board(), random).cell.number;
  };
  EXPECT_EQ(move(give_way + "t = time.monotonic()\n while time.monotonic() < t + 0.6: pass"), 5);
  EXPECT_EQ(test::error_from([&] { return move("time.sleep(1000)"); }).code(), "strategy_timeout");
}

TEST(TimeLimit, IsAFlagOfEachCommandThatRunsAStrategy) {
  const test::Scratch scratch;
  const std::string stuck = scratch.write("a.lua", "function choose(b) while true do end end");
  EXPECT_CONTAINS(test::run_ttt({"move", "X........", "--strategy", stuck, "--time-limit", "0.05"}).out, "0.05 s");
  for (const char* const command : {"turn", "play", "serve", "replay", "soak", "doctor", "tiles", "mole"}) {
    EXPECT_CONTAINS(test::run_ttt({command, "--help"}).out, "--time-limit");
  }
}

TEST(TimeLimit, NamesTheRightBoardInTheMiddleOfABatch) {
  const auto strategy =
      make_strategy_from_text(Language::kLua, "a.lua",
                              "function choose(b) while b == 'XO.X.....' do end return empty_cells(b)[1] end", {100ms});
  EXPECT_CONTAINS(test::error_from([&] { return audit(*strategy); }).what(), "on the board XO.X.....");
}

}  // namespace
}  // namespace ttt::game
