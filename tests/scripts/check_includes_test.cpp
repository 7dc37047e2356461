#include <gtest/gtest.h>

#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace ttt::test {
namespace {

Finished check_tree_with(const std::string& file, const std::string& included) {
  const Scratch tree;
  tree.write("app/main.cpp", "#include \"base/error.hpp\"\n");
  tree.write(file, "#include <sys/stat.h>\n#include " + included + "\n");
  return Process({source_path("scripts/check-includes"), tree.path()}).wait();
}

TEST(CheckIncludes, PassesIncludesThatPointDownwardsOrStayInTheirFolder) {
  EXPECT_EQ(check_tree_with("controller/turn.cpp", "\"motion/mechanism.hpp\"").status, 0);
  EXPECT_EQ(check_tree_with("hal/rcx/link.hpp", "\"hal/clock.hpp\"").status, 0);
  EXPECT_EQ(check_tree_with("evaluation/soak.cpp", "\"sim/plant.hpp\"").status, 0);
}

TEST(CheckIncludes, NamesTheLineOfAnIncludeThatPointsUpwards) {
  const Finished run = check_tree_with("game/learn/menace.cpp", "\"hal/clock.hpp\"");
  EXPECT_EQ(run.status, 1);
  EXPECT_CONTAINS(run.err, "game/learn/menace.cpp:2: hal/clock.hpp: hal/ does not stand below game/");
}

TEST(CheckIncludes, FailsOnEveryOtherWayRoundTheOrder) {
  EXPECT_EQ(check_tree_with("controller/turn.cpp", "\"sim/plant.hpp\"").status, 1);
  EXPECT_EQ(check_tree_with("vision/reading.hpp", "\"motion/mechanism.hpp\"").status, 1);
  EXPECT_EQ(check_tree_with("base/text.cpp", "<app/cli.hpp>").status, 1);
  EXPECT_EQ(check_tree_with("base/text.cpp", "\"../app/cli.hpp\"").status, 1);
  EXPECT_EQ(check_tree_with("stray/file.cpp", "\"base/error.hpp\"").status, 1);
}

}  // namespace
}  // namespace ttt::test
