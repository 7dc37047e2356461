#include <gtest/gtest.h>

#include "exhibition/strategy_folder.hpp"
#include "game/arena.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"

namespace ttt {
namespace {

/// A class's folder with two strategies, and one of each kind of file that is not a strategy.
class ClassFolder : public testing::Test {
 protected:
  ClassFolder() {
    for (const char* const name :
         {"bob.TOML", "ann.toml", "_shared.toml", ".ann.toml", "notes.txt", "old.py/cy.toml"}) {
      scratch.write(std::string("class/") + name, "rules = ['win']");
    }
  }

  test::Scratch scratch;
};

TEST_F(ClassFolder, TheArenaAndThePageListTheSameFiles) {
  const std::vector expected{scratch.path("class/ann.toml"), scratch.path("class/bob.TOML")};
  EXPECT_EQ(game::arena_entries({scratch.path("class")}), expected);

  std::vector<std::string> offered;
  for (const auto& entry : exhibition::StrategyFolder("flat", scratch.path("class"), {}).entries()) {
    if (!entry.built_in) offered.push_back(entry.source);
  }
  EXPECT_EQ(offered, expected);
}

TEST_F(ClassFolder, ASavedStateMayStillNameAFileThatBeginsWithAnUnderscore) {
  const exhibition::StrategyFolder folder("flat", scratch.path("class"), {});
  EXPECT_EQ(folder.find("_shared.toml").source, scratch.path("class/_shared.toml"));
  EXPECT_EQ(test::error_from([&] { return folder.find(".ann.toml"); }).code(), "unknown_strategy");
}

}  // namespace
}  // namespace ttt
