#include "motion/pegs/rolling/trolley.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "sim/simulated_robot.hpp"
#include "tests/support/errors.hpp"

namespace ttt::motion::pegs {
namespace {

/// A simulated robot whose legs are kept, and whose reports can be falsified.
class TrolleyTest : public testing::Test, public hal::Device {
 public:
  hal::DeviceStatus connect() override {
    hal::DeviceStatus status = robot.device().connect();
    status.most_steps = most_steps;
    status.most_looks = most_looks;
    status.left_open = left_open;
    return status;
  }
  hal::LegReport drive(const hal::Leg& leg) override {
    legs.push_back(leg);
    hal::LegReport report = robot.device().drive(leg);
    if (falsify) falsify(report);
    return report;
  }
  hal::MoveReport move(const hal::Move& move) override { return robot.device().move(move); }
  void stop() override { robot.device().stop(); }
  void play(hal::Sound sound) override { robot.device().play(sound); }
  bool run_pressed() override { return robot.device().run_pressed(); }

  Trolley connected(Procedure procedure = Procedure::kQuick) {
    Trolley trolley(*this, robot.world(), Machine(), procedure);
    trolley.connect();
    return trolley;
  }
  double mm_from(sim::Point point) { return sim::distance_mm(robot.plant().grip_point(), point); }
  void falsify_once(const std::function<void(hal::LegReport&)>& change) {
    falsify = [change, done = false](hal::LegReport& report) mutable {
      if (!std::exchange(done, true)) change(report);
    };
  }

  StopFlag never;
  sim::SimulatedRobot robot{{}, "sim", 1, never};
  sim::Pieces& pieces = robot.plant().pieces();
  std::vector<hal::Leg> legs;
  std::function<void(hal::LegReport&)> falsify;
  int most_steps = hal::kMostSteps;
  int most_looks = hal::kMostLooks;
  bool left_open = false;
};

/// A braked head slides up to about 4 mm past its peg on each axis.
constexpr double kNearMm = 8;

TEST_F(TrolleyTest, MovesOnlyOnRunAndHomesFirst) {
  Trolley trolley = connected();
  trolley.go({5, 3});
  EXPECT_TRUE(legs.empty());
  EXPECT_FALSE(trolley.position());
  trolley.run();
  EXPECT_EQ(legs.at(0).steps[0].kind, hal::Step::Kind::kHome);
  EXPECT_LT(mm_from({176, 112}), kNearMm);
  EXPECT_EQ(trolley.position(), (Station{5, 3}));
  EXPECT_TRUE(robot.plant().motors_stopped());
}

TEST_F(TrolleyTest, OnlyConfirmsThePlaceOfAParkedHead) {
  left_open = true;
  connected().go({1, 1}).run();
  ASSERT_EQ(legs.size(), 1U);
  EXPECT_LT(legs[0].steps[0].time_ms, Machine().peg_timeout_ms / 2);
  EXPECT_LT(mm_from({48, 48}), kNearMm);
}

TEST_F(TrolleyTest, FindsItsPlaceFromAnywhereAtAnySpeed) {
  left_open = true;
  for (const double traction : {0.55, 0.7, 1.0}) {
    for (int x_mm = 2; x_mm < 150; x_mm += 11) {
      SCOPED_TRACE(testing::Message() << "traction " << traction << " from " << x_mm);
      robot.plant().carriage(hal::kX).set_traction(traction);
      for (const int peg : {0, 2}) {
        robot.plant().place_head({1.0 * x_mm, 16});
        robot.world().sleep(hal::Milliseconds(50));
        connected().go({peg, 1}).run();
        EXPECT_LT(mm_from({16.0 + 32 * peg, 48}), kNearMm);
      }
    }
  }
}

TEST_F(TrolleyTest, AMissedPegFarFromHomeIsNotTakenForTheEndStop) {
  left_open = true;
  robot.plant().place_head({176, 16});
  robot.world().sleep(hal::Milliseconds(50));
  bool missed = false;
  robot.world().every_tick([&] {
    if (robot.plant().grip_point().x < 130 && !std::exchange(missed, true))
      robot.plant().carriage(hal::kX).miss_next_peg();
  });
  connected().go({1, 1}).run();
  EXPECT_LT(mm_from({48, 48}), kNearMm);
}

TEST_F(TrolleyTest, TheClassicProcedureSendsAsManyStopsInALegAsFit) {
  Trolley trolley = connected(Procedure::kClassic);
  trolley.empty_pliers().run();
  legs.clear();
  for (const int row : {3, 4, 5, 6, 7}) trolley.look_at({2, row});
  EXPECT_EQ(trolley.run().size(), 5U);
  EXPECT_EQ(legs.size(), 1U);
}

TEST_F(TrolleyTest, CarriesAPieceAndWorksThePliersOnlyBeforeALegMoves) {
  pieces.supply();
  connected().empty_pliers().close().go({7, 5}).open().go({0, 0}).run();
  EXPECT_EQ(pieces.board().text(), ".....O...");
  using enum hal::Step::Kind;
  std::vector<std::vector<hal::Step::Kind>> kinds;
  for (const hal::Leg& leg : legs)
    std::ranges::transform(leg, std::back_inserter(kinds.emplace_back()), &hal::Step::kind);
  EXPECT_EQ(kinds, (decltype(kinds){{kHome}, {kOpen, kClose, kTravel}, {kOpen, kTravel}}));
}

TEST_F(TrolleyTest, PutsAHeldPieceOnThePlatformBeforeItLightsTheLamp) {
  robot.plant().hold_piece();
  connected().go({5, 5}).look_at({5, 5}).run();
  ASSERT_EQ(pieces.drops().size(), 1U);
  EXPECT_LT(sim::distance_mm(pieces.drops()[0].landed, {48, 48}), kNearMm);
}

TEST_F(TrolleyTest, KeepsLegsWithinWhatTheDeviceTakesAndReadingsInOrder) {
  most_steps = 4;
  most_looks = 2;
  pieces.lay_out(game::Board::parse("OX./.../..."));
  const std::vector<hal::LightReading> readings = connected()
                                                      .look_at({5, 3})
                                                      .look_at({3, 3})
                                                      .look_at({7, 3})
                                                      .stop_and_look_at({3, 3})
                                                      .stop_and_look_at({5, 3})
                                                      .run();
  ASSERT_EQ(readings.size(), 5U);
  EXPECT_GT(std::min(readings[1].signal, readings[3].signal), readings[2].signal);  // White is brighter than grey.
  EXPECT_LT(std::max(readings[0].signal, readings[4].signal), readings[2].signal);  // Blue is darker.
  for (const hal::Leg& leg : legs) {
    EXPECT_LE(leg.step_count, most_steps);
    EXPECT_LE(std::ranges::count_if(leg, &hal::Step::look), most_looks);
  }
}

TEST_F(TrolleyTest, HomesAgainAfterEachKindOfDoubtfulReport) {
  const std::vector<std::function<void(hal::LegReport&)>> doubts{
      [](hal::LegReport& report) { report.end = hal::LegEnd::kStalled; },
      [](hal::LegReport& report) { report.axes[hal::kY] = {.slid = 2, .homing_edges = 9}; },
      [](hal::LegReport& report) { report.axes[hal::kX].pressed = !report.axes[hal::kX].pressed; },
      [](hal::LegReport& report) { report.axes[hal::kX].times.longest_ms *= 2; },
      [](hal::LegReport& report) { report.axes[hal::kY].homing_edges -= 2; },
      [](hal::LegReport& report) { ++report.look_count; }};
  for (std::size_t doubt = 0; doubt < doubts.size(); ++doubt) {
    Trolley trolley = connected();
    trolley.go({4, 4}).run();
    falsify_once(doubts[doubt]);
    trolley.go_by_end_stops({5, 3}).run();
    EXPECT_EQ(trolley.recoveries(), 1) << doubt;
    EXPECT_LT(mm_from({176, 112}), kNearMm) << doubt;
  }
}

TEST_F(TrolleyTest, GivesUpAfterFourTriesWithoutAPositionAndKeepsItsPiece) {
  pieces.supply();
  Trolley trolley = connected();
  trolley.empty_pliers().close().run();
  legs.clear();
  falsify = [](hal::LegReport& report) { report.end = hal::LegEnd::kPushed; };
  EXPECT_EQ(test::error_from([&] { trolley.go({5, 5}).open().run(); }).code(), "axis_pushed");
  EXPECT_EQ(legs.size(), 4U);
  EXPECT_FALSE(trolley.position());
  EXPECT_TRUE(pieces.holding());
}

TEST_F(TrolleyTest, DoesNotTryAgainAfterAStop) {
  falsify = [](hal::LegReport& report) { report.end = hal::LegEnd::kStopped; };
  EXPECT_EQ(test::error_from([&] { connected().go({5, 5}).run(); }).code(), "stopped");
  EXPECT_EQ(legs.size(), 1U);
}

}  // namespace
}  // namespace ttt::motion::pegs
