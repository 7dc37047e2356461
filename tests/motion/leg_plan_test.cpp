#include "motion/pegs/rolling/leg_plan.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace ttt::motion::pegs {
namespace {

using Kind = Action::Kind;
using testing::ElementsAre;

constexpr int kQuietMs = 300;

/// Each step in words, such as "travel 2 -1 look".
std::vector<std::string> steps_of(const LegPlan& plan) {
  constexpr std::array kNames{"home", "travel", "open", "close", "wait"};
  std::vector<std::string> steps;
  for (const hal::Step& step : plan.leg()) {
    std::string words = kNames.at(static_cast<std::size_t>(step.kind));
    if (step.kind <= hal::Step::Kind::kTravel) words += fmt::format(" {} {}", int{step.pegs[0]}, int{step.pegs[1]});
    if (step.time_ms > 0) words += fmt::format(" {}ms", step.time_ms);
    steps.push_back(step.look ? words + " look" : words);
  }
  return steps;
}

LegPlan plan_of(const Machine& machine, Procedure procedure, const std::vector<Action>& actions) {
  LegPlan plan(machine, procedure, {1, 4}, true);
  for (const Action& action : actions) plan.add(action, kQuietMs);
  return plan;
}

TEST(LegPlan, QuickMovesBothAxesAtOnceAndLooksOnTheMove) {
  const Machine machine;
  const LegPlan plan = plan_of(machine, Procedure::kQuick,
                               {{Kind::kGo, {1, 4}}, {Kind::kLookInPassing, {3, 3}}, {Kind::kLookAtRest, {0, 8}}});
  EXPECT_THAT(steps_of(plan), ElementsAre("travel 2 -1 look", "travel -3 5", "wait", "travel 0 0 look"));
  EXPECT_EQ(plan.looks(), 2);
  EXPECT_EQ(plan.end(), (Station{0, 8}));
  EXPECT_FALSE(plan.homed_from());
}

TEST(LegPlan, ClassicMovesOneAxisAtATimeAndStopsToLook) {
  const Machine machine;
  EXPECT_THAT(
      steps_of(plan_of(machine, Procedure::kClassic, {{Kind::kLookInPassing, {3, 3}}, {Kind::kGoByEndStops, {2, 0}}})),
      ElementsAre("travel 2 0", "travel 0 -1", "wait", "travel 0 0 look", "home 2 -1 300ms", "home -1 0 300ms"));
}

TEST(LegPlan, RemembersWhereItSetOffForTheEndStops) {
  const Machine machine;
  const LegPlan plan = plan_of(machine, Procedure::kQuick, {{Kind::kGo, {5, 6}}, {Kind::kGoByEndStops, {0, 1}}});
  EXPECT_THAT(steps_of(plan), ElementsAre("travel 4 2", "home 0 1 300ms"));
  EXPECT_EQ(plan.homed_from(), (Station{5, 6}));
  EXPECT_EQ(plan.end(), (Station{0, 1}));
}

TEST(LegPlan, OnlyQuickSetsOffBeforeAStrokeIsOver) {
  const Machine machine;
  const std::vector<Action> strokes{{Kind::kOpen, {1, 4}}, {Kind::kClose, {1, 4}}};
  EXPECT_THAT(steps_of(plan_of(machine, Procedure::kQuick, strokes)), ElementsAre("open 100ms", "close 360ms"));
  EXPECT_THAT(steps_of(plan_of(machine, Procedure::kClassic, strokes)), ElementsAre("open 400ms", "close 400ms"));
}

TEST(LegPlan, WaitsLongerAfterOpeningIfTheLampWouldBeLateForANearbyLook) {
  const Machine machine;
  const auto wait_ms = [&](Station look) {
    return plan_of(machine, Procedure::kQuick, {{Kind::kOpen, {1, 4}}, {Kind::kLookInPassing, look}})
        .leg()
        .steps[0]
        .time_ms;
  };
  EXPECT_EQ(wait_ms({1, 4}), 340);
  EXPECT_GT(wait_ms({0, 4}), wait_ms({7, 4}));
  EXPECT_EQ(wait_ms({7, 4}), 100);
}

TEST(LegPlan, MakesNoMoreStepsThanItSaysItMay) {
  const Machine machine;
  for (const Procedure procedure : {Procedure::kQuick, Procedure::kClassic}) {
    for (const Kind kind :
         {Kind::kGo, Kind::kLookInPassing, Kind::kLookAtRest, Kind::kOpen, Kind::kClose, Kind::kGoByEndStops}) {
      for (const Station at : {Station{6, 7}, Station{1, 7}, Station{1, 4}}) {
        const Action action{kind, at};
        EXPECT_LE(plan_of(machine, procedure, {action}).leg().step_count,
                  LegPlan::most_steps({1, 4}, action, procedure));
      }
    }
  }
}

TEST(LegPlan, TheDeadlineAllowsForHalfTheSpeedAndIsNeverWrappedRound) {
  Machine machine;
  const auto deadline_ms = [&](Kind kind) {
    return plan_of(machine, Procedure::kQuick, {{kind, {8, 4}}}).leg().deadline_ms;
  };
  const int seven_pegs_ms = 7 * 32 * 1000 / 150;
  EXPECT_GT(deadline_ms(Kind::kGo), 2 * seven_pegs_ms);
  EXPECT_LT(deadline_ms(Kind::kGo), 4 * seven_pegs_ms);
  EXPECT_GT(deadline_ms(Kind::kGoByEndStops), 2 * (288 + 272) * 1000 / 150);
  machine.axes[hal::kX].speed_mm_per_s = 10;
  EXPECT_EQ(deadline_ms(Kind::kGoByEndStops), 65'000);
}

}  // namespace
}  // namespace ttt::motion::pegs
