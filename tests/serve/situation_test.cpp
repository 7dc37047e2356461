#include <gtest/gtest.h>

#include <iostream>
#include <map>

#include "base/log.hpp"
#include "sim/camera/virtual_camera.hpp"
#include "tests/serve/stand.hpp"
#include "tests/support/errors.hpp"

namespace ttt::exhibition {
namespace {

using game::Board;
using game::Piece;

bool piece_has_dropped(sim::Plant& plant) { return !plant.pieces().board().cells(Piece::kRobot).empty(); }

class Situations : public testing::Test, protected Stand {
 protected:
  Situations() { log::set_level(log::Level::kError); }

  void take_up(const std::string& board) {
    instruct("clear", JsonObject().set("board", board));
    instruct("accept");
    ASSERT_EQ(run(), "");
  }
  void lose_a_game() { take_up("XX. OO. ..X"); }
  void break_it(const std::string& name) {
    touch([&](sim::SimulatedRobot& /*robot*/, sim::FaultInjector& faults) {
      faults.arm(sim::find_fault(name), {.ms = 1000, .carried_mm = 40});
    });
  }
  void mend_it() {
    touch([](sim::SimulatedRobot& /*robot*/, sim::FaultInjector& faults) { faults.clear(); });
  }
};

TEST_F(Situations, TwoPiecesInANewGameAreNotHeldAgainstTheOldOne) {
  lose_a_game();
  instruct("clear");
  place(8);
  place(9);
  run();
  EXPECT_EQ(says(), "foul two_pieces 8 9");
}

TEST_F(Situations, ARealBoardThatWasClearedUnseenIsANewGameToo) {
  lose_a_game();
  touch(
      [](sim::SimulatedRobot& robot, auto& /*faults*/) { robot.plant().pieces().lay_out(Board::parse(".......XX")); });
  run();
  EXPECT_EQ(says(), "foul two_pieces 8 9");
}

TEST_F(Situations, AStopAfterTheDropIsAStop) {
  place(1);
  run_and_stop(piece_has_dropped);
  ASSERT_EQ(table().text(), "X...O....");
  EXPECT_EQ(says(), "stopped");
  EXPECT_TRUE(healthy());
  place(2);
  EXPECT_EQ(says(), "ready");
}

TEST(SituationsWithACamera, ACameraThatFreezesAfterTheDropGetsItsRemedy) {
  controller::Config config;
  config.sensor = "camera";
  Stand stand(config);
  stand.touch([](sim::SimulatedRobot& robot, auto& /*faults*/) {
    robot.world().every_tick([&robot] { robot.camera()->set_frozen(piece_has_dropped(robot.plant())); });
  });
  stand.place(1);
  stand.run();
  ASSERT_EQ(stand.table().text(), "X...O....");
  EXPECT_EQ(stand.says(), "fault camera_frozen");
  EXPECT_FALSE(stand.healthy());
}

TEST_F(Situations, TheResultOutlivesARestart) {
  lose_a_game();
  restart();
  EXPECT_EQ(says(), "over robot");
  EXPECT_EQ(score("robot"), 1);
}

TEST_F(Situations, TakingEitherOfTwoPiecesAwayEndsTheScolding) {
  for (const int taken : {1, 2}) {
    instruct("clear");
    place(1);
    place(2);
    ASSERT_EQ(run(), "two_pieces");
    place(taken, ".");
    EXPECT_EQ(says(), "ready");
  }
}

TEST_F(Situations, OnlyABoardThatCanBePlayedOnMayBeAccepted) {
  place(1);
  place(2);
  run();
  EXPECT_FALSE(state().flag("may_accept"));
  place(5, "O");
  run();
  ASSERT_EQ(situation(), "foul");
  ASSERT_TRUE(state().flag("may_accept"));
  instruct("accept");
  run();
  EXPECT_EQ(table().text(), "XXO.O....");
}

TEST_F(Situations, AWinAsksForALastRunAndIsCountedWithoutOne) {
  instruct("clear", JsonObject().set("board", "X.X .O. O.X"));
  instruct("accept");
  ASSERT_EQ(run(), "");
  place(table().at({2}) == Piece::kEmpty ? 2 : 6);
  EXPECT_EQ(says(), "last_run");
  EXPECT_EQ(score("visitor"), 0);
  instruct("clear");
  EXPECT_EQ(score("visitor"), 1);
  EXPECT_EQ(says(), "welcome");
}

TEST_F(Situations, HomeEndsAFaultOnlyOnceItHasBeenMended) {
  for (const std::string name : {"belt-jam", "unplugged-sensor", "flat-battery"}) {
    SCOPED_TRACE(name);
    instruct("clear");
    place(1);
    break_it(name);
    run();
    instruct("home");
    EXPECT_FALSE(healthy());
    EXPECT_TRUE(state().has("last_fault"));
    mend_it();
    instruct("home");
    EXPECT_EQ(says(), table().text() == "X........" ? "ready" : "your_move");
    EXPECT_FALSE(state().has("last_fault"));
    EXPECT_EQ(alarms.back(), "ok");
  }
}

TEST_F(Situations, ALinkThatDiesAtRestIsAFaultUntilItIsBack) {
  touch([](sim::SimulatedRobot& robot, auto& /*faults*/) { robot.set_link_cut(true); });
  watch_link_for(5);
  EXPECT_EQ(says(), "fault link_lost");
  EXPECT_EQ(state()["last_fault"].text("code"), "link_lost");
  mend_it();
  watch_link_for(2);
  EXPECT_EQ(says(), "welcome");
  EXPECT_EQ(alarms, (std::vector<std::string>{"link_lost", "ok"}));
}

TEST_F(Situations, TheNextVisitorIsInvitedAndToldToClearTheBoard) {
  wait_until_idle();
  EXPECT_EQ(says(), "invite");
  take_up("XX. .O. ...");
  wait_until_idle();
  EXPECT_EQ(says(), "invite_clear");
  place(1, ".");
  EXPECT_EQ(says(), "half_cleared");
  run();
  EXPECT_CONTAINS(state()["situation_details"].text("message"), "clear the board to start afresh");
}

TEST_F(Situations, ATriedFaultSaysWhatCameOfIt) {
  const std::map<std::string, std::string> results{{"start-anywhere", "coped"}, {"belt-jam", "caught"}};
  for (const auto& [name, result] : results) {
    instruct("clear");
    instruct("fault", JsonObject().set("name", name));
    EXPECT_FALSE(state().has("fault_result"));
    run();
    EXPECT_EQ(state().text("fault_result"), result);
    EXPECT_EQ(table() != Board(), result == "coped");
  }
}

TEST_F(Situations, APieceThatFellAskewOnTheSimulatedPlatformIsPutRight) {
  touch([](sim::SimulatedRobot& robot, auto& /*faults*/) {
    const sim::Point platform = robot.plant().spec().platform;
    robot.plant().pieces().clear_platform();
    robot.plant().pieces().add({Piece::kRobot, {platform.x + 20, platform.y}, true});
  });
  EXPECT_EQ(run(), "");
}

TEST_F(Situations, TheMorningCheckFindsAFaultAndLeavesTheGameAsItWas) {
  take_up("XX. .O. ...");
  break_it("failed-grip");
  instruct("check");
  EXPECT_EQ(state()["check"].text("status"), "failed");
  EXPECT_FALSE(healthy());
  mend_it();
  instruct("check");
  EXPECT_EQ(state()["check"].text("status"), "passed");
  EXPECT_EQ(table().text(), "XXO.O....");
  EXPECT_EQ(says(), "your_move");
}

TEST(MorningCheck, PassesWithNobodyToHoldARuler) {
  log::set_level(log::Level::kError);
  for (const std::string robot : {"simulator", "encoders", "steppers", "pneumatic", "polar"}) {
    Stand stand(controller::load_config(test::source_path("config/" + robot + ".toml")));
    stand.instruct("check");
    const JsonValue check = stand.state()["check"];
    std::map<std::string, std::string> verdicts;
    for (const JsonValue& finding : check["findings"].items(1, 100)) {
      verdicts[finding.text("check")] = finding.text("status");
    }
    EXPECT_EQ(check.text("status"), "passed") << robot;
    EXPECT_EQ(verdicts["pliers"], "ok") << robot;
    EXPECT_EQ(verdicts["stations"], "skipped") << robot;
    EXPECT_EQ(stand.run(), "") << robot;
  }
}

/// People who do anything at any time. They know nothing of the referee: each situation is taken as a promise about the
/// true table and about what a Run will do, and is held to it.
class RandomPeople {
 public:
  RandomPeople(controller::Config config, Seed seed) : stand_(std::move(config)), random_(seed) {
    stand_.instruct("strategy", JsonObject().set("name", "easy"));
  }

  void act() {
    const int choice = random_.below(100);
    const bool wants_a_move = !game::outcome(stand_.table()) && (said_ == "moved" || said_ == "your_move");
    if (choice < 55) {
      wants_a_move ? move() : run();
    } else {
      do_something_else(choice - 55);
    }
    said_ = stand_.situation();
    ++seen[said_];
    check_against_the_table();
  }

  std::map<std::string, int> seen;
  /// What was done since the board was last cleared, for the message of a failure.
  std::string story;

 private:
  void note(const std::string& deed) { story += "\n  " + stand_.table().text() + " " + stand_.says() + ": " + deed; }

  void instruct(const std::string& name, const JsonObject& fields = {}) {
    note(name + " " + fields.text());
    stand_.instruct(name, fields);
  }

  void move() {
    const game::CellSet free = stand_.table().cells(Piece::kEmpty);
    if (!free.empty()) instruct("place", JsonObject().set("cell", free.nth(random_.below(free.size())).number));
  }

  void do_something_else(int choice) {
    constexpr std::array kPieces{"X", "O", ".", "."};
    constexpr int kLongestTurnMs = 12'000;
    if (choice < 7) return move();
    if (choice < 14) {
      return instruct("place", JsonObject().set("cell", 1 + random_.below(9)).set("piece", random_.pick(kPieces)));
    }
    if (choice < 22) return instruct("clear");
    if (choice < 24) return stand_.state().flag("may_accept") ? instruct("accept") : run();
    if (choice < 26) return instruct("home");
    if (choice < 31) return run(random_.below(kLongestTurnMs));
    if (choice < 34) return break_it();
    if (choice < 40) return mend();
    if (choice < 42) return wait();
    restart(choice < 44 ? std::nullopt : std::optional(random_.below(kLongestTurnMs)));
  }

  void break_it() {
    const std::vector<JsonValue> names = stand_.state()["faults"].items(1, 100);
    mend();
    instruct("fault", JsonObject().set("name", random_.pick(names).text()));
    broken_ = true;
  }

  void mend() {
    instruct("mend");
    broken_ = false;
  }

  void wait() {
    note("wait");
    stand_.wait_until_idle();
    const std::string now = stand_.situation();
    if (!stand_.healthy()) return;
    EXPECT_EQ(now, stand_.table() == Board() ? "invite" : "invite_clear");
  }

  void restart(std::optional<int> power_cut_after_ms) {
    note(power_cut_after_ms ? "power cut after " + std::to_string(*power_cut_after_ms) : "restart");
    const std::string before = stand_.says();
    power_cut_after_ms ? stand_.run_and_cut_power_after(*power_cut_after_ms) : stand_.restart();
    broken_ = false;
    const bool lasting = said_ == "over" || said_ == "ready" || said_ == "last_run" || said_ == "your_move";
    if (lasting && !power_cut_after_ms) {
      EXPECT_EQ(stand_.says(), before);
    }
  }

  int games() { return stand_.score("robot") + stand_.score("visitor") + stand_.score("draw"); }

  void run(std::optional<int> stop_after_ms = std::nullopt) {
    note(stop_after_ms ? "stop after " + std::to_string(*stop_after_ms) : "run");
    const std::string promise = stand_.says();
    const Board before = stand_.table();
    const int games_before = games();
    const std::string code = stop_after_ms ? stand_.run_and_stop_after(*stop_after_ms) : stand_.run();
    if (code == "stopped" && !broken_) {
      EXPECT_EQ(stand_.says(), "stopped");
    } else if (code != "stopped" && !code.empty()) {
      EXPECT_CONTAINS(" foul refused fault ", " " + stand_.situation() + " ");
    }
    if (broken_ || stop_after_ms) return;

    const int new_pieces = stand_.table().cells(Piece::kRobot).size() - before.cells(Piece::kRobot).size();
    if (said_ == "ready" || said_ == "welcome" || said_ == "invite") {
      EXPECT_EQ(new_pieces, 1) << code;
    } else if (said_ == "moved" || said_ == "your_move") {
      EXPECT_EQ(code, "visitors_turn");
    } else if (said_ == "over" || said_ == "last_run") {
      EXPECT_EQ(games() - games_before, said_ == "over" ? 0 : 1);
      EXPECT_EQ(stand_.situation(), "over");
    } else if (said_ == "foul" || said_ == "refused") {
      EXPECT_EQ(stand_.says(), promise);
    } else if (said_ == "unchecked" || said_ == "half_cleared") {
      EXPECT_NE(code, "");
      EXPECT_EQ(new_pieces, 0);
    }
  }

  void check_against_the_table() {
    const Board table = stand_.table();
    if (said_ == "welcome" || said_ == "invite") {
      EXPECT_EQ(table, Board());
      if (!broken_) story.erase(0, story.size() - std::min<std::size_t>(story.size(), 400));
    } else if (said_ == "over" || said_ == "last_run") {
      ASSERT_TRUE(game::outcome(table));
      if (said_ == "over") {
        EXPECT_EQ(stand_.says(), "over " + std::string(game::name(*game::outcome(table))));
      }
    } else if (said_ == "ready" || said_ == "moved" || said_ == "your_move") {
      EXPECT_FALSE(game::outcome(table));
    }
    if (said_ == "fault") {
      EXPECT_FALSE(stand_.healthy());
    }
    if (!stand_.healthy()) {
      EXPECT_CONTAINS(" fault refused foul stopped ", " " + said_ + " ");
    }
    if (!broken_) {
      EXPECT_TRUE(stand_.healthy()) << stand_.says();
    }
  }

  Stand stand_;
  Random random_;
  std::string said_ = "welcome";
  bool broken_ = false;
};

/// --gtest_random_seed draws other people.
TEST(SituationProperty, WhatIsSaidIsSoAfterAnyMovesRunsStopsFaultsAndRestarts) {
  log::set_level(log::Level::kError);
  std::map<std::string, int> seen;
  Seed seed = 4 * static_cast<Seed>(GTEST_FLAG_GET(random_seed));
  for (const std::string robot : {"simulator", "simulator", "encoders", "steppers"}) {
    RandomPeople people(controller::load_config(test::source_path("config/" + robot + ".toml")), ++seed);
    for (int step = 0; step < 750; ++step) {
      people.act();
      ASSERT_FALSE(HasFailure()) << robot << ", seed " << seed << ", step " << step << people.story;
    }
    for (const auto& [name, count] : people.seen) seen[name] += count;
  }
  for (const auto& [name, count] : seen) std::cout << name << ": " << count << "\n";
  for (const char* name : {"welcome", "ready", "moved", "your_move", "last_run", "over", "foul", "refused", "fault",
                           "stopped", "unchecked", "half_cleared", "invite", "invite_clear"}) {
    EXPECT_GT(seen[name], 0) << name;
  }
}

}  // namespace
}  // namespace ttt::exhibition
