// These tests cover the cube as the exhibition runs it.

#include <gtest/gtest.h>

#include <thread>

#include "boards/cube/kind.hpp"
#include "game/catalogue.hpp"
#include "rig/table_rig.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace ttt::test {
namespace {

constexpr const char* kFreePorts = "table = 'cube'\n[cube]\nport = 0\nmodule_port = 0\n";

class ExhibitedCube : public testing::Test, private boards::TableListener {
 protected:
  void act(std::string_view name, const std::string& fields = "") {
    ASSERT_TRUE(table_->act(name, JsonValue::parse(fields, "The body")));
  }

  [[nodiscard]] JsonLine state() const {
    JsonObject fields;
    table_->describe(fields);
    return parse_fields(fields.text());
  }

  void keep_up_until(const std::string& field, const std::string& value) {
    for (int count = 0; count < 60'000 && state()[field] != value; ++count) {
      table_->keep_up(*strategy_, 1000);
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    ASSERT_EQ(state()[field], value);
  }

  std::vector<std::string> counted_;
  controller::Config config_ = controller::parse_config(kFreePorts, "test");
  rig::TableRig rig_{config_, 1};
  std::unique_ptr<game::Strategy> strategy_ = game::make_strategy("flat");
  std::unique_ptr<boards::RunningTable> table_ = config_.table_kind()->start(rig_, *this);

 private:
  void finished(game::Outcome outcome, std::string_view level) override {
    counted_.push_back(std::string(game::name(outcome)) + " at " + std::string(level));
  }
  void abandoned() override { counted_.emplace_back("abandoned"); }
  void finished_between_people(game::Outcome /*outcome*/) override { ADD_FAILURE(); }
  void objected(const ErrorCode& /*code*/) override {}
  void visited() override {}
};

TEST_F(ExhibitedCube, CountsEachGameOnceAndGivesTheNextVisitorTheFirstLevel) {
  act("hint");
  act("twist", state()["hint"]);
  keep_up_until("outcome", "draw");
  act("next");
  EXPECT_EQ(state()["level"], "2");
  act("twist", R"({"twist": "x+"})");
  table_->await_visitor();
  EXPECT_EQ(state()["level"], "1");
  act("clear");
  EXPECT_EQ(counted_, (std::vector<std::string>{"draw at pipes", "abandoned"}));
}

TEST_F(ExhibitedCube, PlaysOnButIsUnwellWhileAModuleHasStopped) {
  act("play", R"({"name": "pipes", "text": "function on_start() assert(cube.module ~= 4, 'ouch') end"})");
  ASSERT_TRUE(table_->trouble());
  EXPECT_CONTAINS(table_->trouble()->what(), "pipes.lua, line 1: ouch. Module 4 has stopped.");
  act("twist", R"({"twist": "x+"})");
  keep_up_until("twists", "1");
  act("play", R"({"game": "ladybird"})");
  EXPECT_FALSE(table_->trouble());
  EXPECT_EQ(error_from([&] { act("hint"); }).code(), "no_hint");
}

TEST_F(ExhibitedCube, KeepsTheWaitBeforeAGameShortAndItsPuzzleTheSame) {
  const std::string scrambled = state()["attach"];
  for (int latest = 0, before = 0; latest >= before; table_->keep_up(*strategy_, 1000)) {
    const std::optional<JsonObject> frame = table_->next_motion();
    if (frame) before = std::exchange(latest, JsonValue(*frame)["beat"].as<int>());
    ASSERT_LT(latest, 4000);
  }
  EXPECT_EQ(state()["attach"], scrambled);
  EXPECT_TRUE(counted_.empty());
}

TEST_F(ExhibitedCube, TakesOnlyListedGamesAndTwists) {
  const Scratch files;
  const std::string path = files.write("other.lua", "function on_start() end");
  EXPECT_CONTAINS(error_from([&] { act("play", JsonObject().set("game", path).text()); }).what(), "pipes or ladybird");
  EXPECT_CONTAINS(error_from([&] { act("twist", R"({"twist": "k"})"); }).what(), "x+, x-");
  EXPECT_EQ(state()["game"], "pipes");
}

TEST_F(ExhibitedCube, GoesOnWithTheSameGameAfterTheMorningCheck) {
  act("play", R"({"game": "ladybird"})");
  table_->set_aside();
  EXPECT_FALSE(state().contains("port"));
  keep_up_until("game", "ladybird");
}

TEST(CubeDoctor, FindsTheLineOfAGameBesideItsConfig) {
  const Scratch files;
  const std::string config = files.write("cube.toml", std::string(kFreePorts) + "game = 'mine.lua'\n");
  files.write("mine.lua", "function on_twist() end");
  EXPECT_EQ(run_ttt({"doctor", "--config", config}).status, 0);
  files.write("mine.lua", "function on_twist()\n  oops()\nend");
  const Finished run = run_ttt({"doctor", "--config", config});
  EXPECT_EQ(run.status, 1);
  EXPECT_CONTAINS(run.out, "mine.lua, line 2");
}

TEST(CubeConfig, HasTheKitsPortsUnlessToldOtherwise) {
  const controller::Config config = controller::load_config(source_path("config/cube.toml"));
  EXPECT_EQ(config.tables.get<boards::CubeKind>().settings.port, 9999);
  EXPECT_EQ(config.tables.get<boards::CubeKind>().settings.module_port, 10'000);
}

}  // namespace
}  // namespace ttt::test
