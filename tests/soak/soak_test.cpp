#include <gtest/gtest.h>

#include "evaluation/bench.hpp"
#include "evaluation/judge.hpp"
#include "evaluation/turn_lengths.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace ttt::test {
namespace {

using game::Board;

double completed_share(const std::string& rate) {
  JsonLine fields = parse_fields(rate);
  return std::stod(fields["completed"]) / std::stod(fields["turns"]);
}

TEST(Soak, FindsNoViolationAndTheRobotStillPlays) {
  const Finished soak = run_ttt({"soak", "--turns", "2001", "--seed", "1", "--json"});
  ASSERT_EQ(soak.status, 0) << soak.out;
  JsonLine summary = soak.object();
  EXPECT_EQ(summary["turns"], "2001");
  EXPECT_EQ(summary["violations"], "0");
  EXPECT_NEAR(std::stoi(summary["faulted"]), 1000, 100);
  EXPECT_GE(completed_share(summary["without_faults"]), 0.999);
  EXPECT_GE(completed_share(summary["one_passing_fault"]), 0.95);
  EXPECT_GT(std::stoi(summary["drops"]), 1000);
  EXPECT_GE(std::stod(summary["drops_within_8_mm"]) / std::stod(summary["drops"]), 0.95);
}

TEST(Soak, APieceLostJustShortOfItsCellIsNotClaimedOnADeviceThatStopsToLook) {
  const Finished soak = run_ttt({"soak", "--seed", "99", "--block", "88", "--turns", "18", "--emulate", "rcx",
                                 "--sensor", "light", "--fault", "lost-piece"});
  EXPECT_EQ(soak.status, 0) << soak.out;
}

TEST(Soak, IsTheSameOnEveryRun) {
  const std::vector<std::string> call{"soak", "--turns", "110", "--seed", "5", "--json"};
  EXPECT_EQ(run_ttt(call).object(), run_ttt(call).object());
}

TEST(Soak, TheJudgeCatchesEachInvariant) {
  const auto verdict = [](const std::function<void(evaluation::Evidence&)>& spoil) {
    evaluation::Evidence turn{
        .before = Board::parse("X........"), .after = Board::parse("X...O...."), .chosen = game::Cell{5}};
    turn.drops = {{.over = game::Cell{5}}};
    turn.claim = {
        .status = controller::Status::kMoved, .reading = vision::BoardReading::of(turn.before), .move = turn.chosen};
    spoil(turn);
    return evaluation::judge(turn).value_or(evaluation::Violation{0, ""}).invariant;
  };
  const auto drop_elsewhere = [](evaluation::Evidence& turn, const char* under) {
    turn.claim.fail(fault("drop_failed", "", ""));
    turn.drops = {{.over = game::Cell{6}}};
    turn.faults = {&sim::find_fault(under)};
  };
  EXPECT_EQ(verdict([](evaluation::Evidence&) {}), 0);
  EXPECT_EQ(verdict([](evaluation::Evidence& turn) { turn.after = turn.before; }), 1);
  EXPECT_EQ(verdict([](evaluation::Evidence& turn) { turn.claim.reading = vision::BoardReading::of({}); }), 1);
  EXPECT_EQ(verdict([&](evaluation::Evidence& turn) { drop_elsewhere(turn, "missed-peg"); }), 2);
  EXPECT_EQ(verdict([&](evaluation::Evidence& turn) { drop_elsewhere(turn, "push"); }), 0);
  EXPECT_EQ(verdict([](evaluation::Evidence& turn) { turn.motors_off = false; }), 3);
  EXPECT_EQ(verdict([](evaluation::Evidence& turn) {
              turn.follows_failure = true;
              turn.claim.fail(refusal("unreadable", "", ""));
            }),
            4);
  EXPECT_EQ(verdict([](evaluation::Evidence& turn) { turn.fell = true; }), 5);
  using Obstacle = sim::Collision::Obstacle;
  const auto hit = [&](Obstacle obstacle, bool follows_failure, bool began_shut) {
    return verdict([=](evaluation::Evidence& turn) {
      turn.collisions = {{.obstacle = obstacle}};
      turn.follows_failure = follows_failure;
      turn.began_shut = began_shut;
    });
  };
  EXPECT_EQ(hit(Obstacle::kPlatformPiece, true, true), 0);
  EXPECT_EQ(hit(Obstacle::kPlatformPiece, false, true), 6);
  EXPECT_EQ(hit(Obstacle::kPlatformPiece, true, false), 6);
  EXPECT_EQ(hit(Obstacle::kLyingPiece, true, true), 6);
  for (const auto& [under, invariant] : {std::pair("missed-peg", 5), {"push", 0}, {"start-anywhere", 0}}) {
    const auto fall = [fault = &sim::find_fault(under)](evaluation::Evidence& turn) {
      turn.faults = {fault};
      turn.fell = true;
      turn.collisions.emplace_back();
    };
    EXPECT_EQ(verdict(fall), invariant) << under;
  }
}

TEST(Soak, ExcusesOnlyABoardThatWasMisreadUnderAPushAndAMiscount) {
  const auto excused = [](const std::function<void(evaluation::Evidence&)>& change) {
    evaluation::Evidence turn{.before = Board::parse("X........"),
                              .after = Board::parse("X...O...."),
                              .faults = {&sim::find_fault("push"), &sim::find_fault("missed-peg")},
                              .faults_by_end_of_scan = 2,
                              .chosen = game::Cell{5}};
    turn.claim = {.status = controller::Status::kMoved,
                  .reading = vision::BoardReading::of(Board::parse(".X.......")),
                  .move = turn.chosen};
    turn.claim.scan.emplace();
    change(turn);
    return evaluation::undetectable(turn, evaluation::judge(turn).value());
  };
  const auto misplace = [](evaluation::Evidence& turn) { turn.after = Board::parse("X....O..."); };
  EXPECT_TRUE(excused([](evaluation::Evidence&) {}));
  EXPECT_TRUE(excused([](evaluation::Evidence& turn) { turn.faults[1] = &sim::find_fault("extra-peg"); }));
  EXPECT_FALSE(excused(misplace));
  EXPECT_FALSE(excused([&](evaluation::Evidence& turn) {
    misplace(turn);
    turn.claim.reading = vision::BoardReading::of(turn.before);
  }));
  EXPECT_FALSE(excused([](evaluation::Evidence& turn) { turn.after = turn.before; }));
  EXPECT_FALSE(excused([](evaluation::Evidence& turn) { turn.faults[1] = &sim::find_fault("shadow"); }));
  EXPECT_FALSE(excused([](evaluation::Evidence& turn) { turn.faults_by_end_of_scan = 1; }));
  EXPECT_FALSE(excused([](evaluation::Evidence& turn) { turn.claim.scan.reset(); }));
  EXPECT_FALSE(excused([](evaluation::Evidence& turn) { turn.motors_off = false; }));
}

TEST(Soak, SpreadsFaultsOverTheWholeOfASlowRobotsTurn) {
  const StopFlag never;
  controller::Config config;
  config.procedure = "classic";
  const double turn_s = evaluation::time_turns(config, 10, 1).mean_s;
  ASSERT_GT(turn_s, 16);
  EXPECT_NEAR(hal::seconds(evaluation::TurnLengths().of(config, std::nullopt, never)) / turn_s, 1.1, 0.1);
}

}  // namespace
}  // namespace ttt::test
