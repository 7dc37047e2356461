// These tests cover what a script can do as a module, and what becomes of one that goes wrong.

#include <gmock/gmock.h>

#include <csignal>

#include "tests/cube/played_cube.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

TEST(CubeModules, ShareNoMemoryAndReachNoFiles) {
  PlayedCube played(R"(count = (count or 0) + 1
    function on_start() print(count, io, os, require, load, dofile, debug) end)");
  ASSERT_EQ(played.printed.size(), 8U);
  EXPECT_EQ(played.printed.back(), "7: 1 nil nil nil nil nil nil");
}

// Module 1 is at the corner opposite module 6, three links away.
TEST(CubeModules, PassAMessageOnOneLinkInEachBeat) {
  PlayedCube played(R"(
    function on_tick() if cube.module == 6 and not sent then sent = true cube.send(1, 300, ("\0\255"):rep(128)) end end
    function on_message(from, tag, value) print(from, tag, value == ("\0\255"):rep(128)) end)");
  played.wait(cube::kBeatsInTick + 2);
  EXPECT_THAT(played.printed, IsEmpty());
  played.wait(1);
  EXPECT_THAT(played.printed, ElementsAre("1: 6 300 true"));
  played.wait(20);
  EXPECT_EQ(played.printed.size(), 1U);
}

// x+ turns modules 1, 2, 4 and 7 against the others.
TEST(CubeModules, HearNothingOverALinkThatATwistHasBroken) {
  PlayedCube played(R"(
    function on_detach() if cube.module == 0 then cube.send_all(1) end end
    function on_message(from) print(from) end)");
  played.twist(cube::Twist::kXPlus);
  played.wait(20);
  EXPECT_THAT(played.printed, UnorderedElementsAre("3: 0", "5: 0", "6: 0"));
}

TEST(CubeModules, LoseWhatIsOnALinkAsItBreaks) {
  PlayedCube played(R"(
    function on_tick() if cube.module == 0 and not sent then sent = true cube.send(1, 1) cube.send(3, 1) end end
    function on_message(from) print(from) end)");
  played.wait(cube::kBeatsInTick);
  played.twist(cube::Twist::kXPlus);
  played.wait(20);
  EXPECT_THAT(played.printed, ElementsAre("3: 0"));
}

TEST(CubeModules, GoOnWhenOneGoesWrongWhichIsNamedWithFileAndLine) {
  for (const auto& [mistake, code] : {std::pair{"while true do end", "module_timeout"},
                                      {"local x = nil + 1", "module_crashed"},
                                      {"cube.fill(3, 'red')", "module_crashed"},
                                      {"cube.fill(0, 'rouge')", "module_crashed"},
                                      {"for i = 1, 999 do cube.send(0, 1) end", "module_crashed"},
                                      {"local s = ('x'):rep(1 << 30)", "module_memory"}}) {
    PlayedCube played(std::string("function on_tick()\n  if cube.module == 3 then\n") + mistake + R"(
      end end
      function on_twist() if cube.module == 0 then cube.send_all(1) end end
      function on_message(from) if from == 0 then print("alive") end end)");
    played.twist(cube::Twist::kYPlus);
    const std::vector<cube::Problem> problems = played.game.problems();
    ASSERT_EQ(problems.size(), 1U) << mistake;
    EXPECT_EQ(problems[0].failure.code.name(), code);
    EXPECT_CONTAINS(problems[0].message(), "mine.lua, line 3: ");
    EXPECT_CONTAINS(problems[0].message(), "Module 3 has stopped");
    EXPECT_THAT(played.printed,
                UnorderedElementsAre("1: alive", "2: alive", "4: alive", "5: alive", "6: alive", "7: alive"));
  }
}

TEST(CubeModules, DrawShapesOnTheirOwnDisplaysOnly) {
  const PlayedCube played(R"(
    local corner = cube.picture { width = 20, height = 10, turns = 1, { "box", 0, 0, 10, 10, colour = "#ff0000" } }
    function on_start() if cube.module == 2 then cube.fill(1, "#0000ff") cube.draw(1, corner, 100, -5) end end)");
  const cube::Bitmap drawn = played.display(2, 1).bitmap();
  EXPECT_EQ(drawn.at(105, 2), (cube::Colour{255, 0, 0, 255}));
  EXPECT_EQ(drawn.at(105, 8), (cube::Colour{0, 0, 255, 255}));
  EXPECT_EQ(played.display(1, 1).bitmap().at(105, 2), (cube::Colour{0, 0, 0, 255}));
}

TEST(CubeModules, KeepAllThatWasDrawnHoweverMuchItIs) {
  const PlayedCube played(R"(local dot = cube.picture { width = 1, height = 1, background = "white" }
    function on_start() for x = 0, 199 do cube.draw(0, dot, x, 7) end end)");
  const cube::Bitmap drawn = played.display(7, 0).bitmap();
  for (int x = 0; x < 240; ++x) ASSERT_EQ(drawn.at(x, 7)[0], x < 200 ? 255 : 0) << x;
}

TEST(CubeScripts, ASyntaxErrorIsReportedOnceForAllTheModules) {
  const Scratch files;
  const Finished run = run_ttt(cube_run({files.write("mine.lua", "\nfunction on_tick(\n")}));
  EXPECT_EQ(run.status, 4);
  EXPECT_CONTAINS(run.err, "mine.lua, line 3: syntax error");
  EXPECT_CONTAINS(run.err, "All the modules have stopped");
}

TEST(CubeScripts, TheStarterCanBeWonAsNotepadSavesItAndIsNeverOverwritten) {
  const Scratch files;
  ASSERT_EQ(run_ttt({"cube", "new", files.path("mine.lua")}).status, 0);
  std::string saved = "\xEF\xBB\xBF";
  for (const char letter : files.read("mine.lua")) saved += letter == '\n' ? "\r\n" : std::string(1, letter);
  files.write("mine.lua", saved);
  EXPECT_EQ(run_ttt({"cube", "new", files.path("mine.lua")}).status, 2);
  EXPECT_EQ(files.read("mine.lua"), saved);

  const Finished run = run_ttt(cube_run({files.path("mine.lua")}), "Z+\r\nY+\r\n");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(run.objects().back().at("outcome"), "visitor");
}

TEST(CubeScripts, SavingReloadsEvenAfterAMistake) {
  const Scratch files;
  const std::string path = files.write("mine.lua", "function on_start() print('first') end");
  Process running(ttt_command({"cube", "run", path, "--port", "0", "--module-port", "0"}), "wait 100000\n");
  running.await("module 7: first");
  files.write("mine.lua", "function on_start() oops() end");
  running.await("mine.lua, line 1");
  files.write("mine.lua", "function on_start() print('mended') end");
  running.await("module 7: mended");
  running.signal(SIGTERM);
  EXPECT_EQ(running.wait().status, 0);
}

}  // namespace
}  // namespace ttt::test
