#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "motion/pegs/stepwise/stepper.hpp"
#include "sim/simulated_robot.hpp"
#include "tests/support/errors.hpp"

namespace ttt::motion::pegs {
namespace {

/// A robot with uneven pegs, a heavy trolley and slack belts.
sim::PlantSpec awkward_plant(bool end_stops) {
  sim::PlantSpec spec;
  spec.axes[hal::kX].pegs_mm = {16, 40, 96, 120, 152, 208, 272};
  spec.axes[hal::kX].backlash_mm = 1.5;
  spec.axes[hal::kY].driven_ms = 150;
  spec.axes[hal::kY].braked_ms = 120;
  spec.axes[hal::kY].bounce_ms = 12;
  spec.axes[hal::kY].reversed = true;
  for (sim::AxisSpec& axis : spec.axes) axis.end_stops = end_stops;
  return spec;
}

/// The same robot as its builder describes it, which is not quite right.
Machine awkward_machine(bool end_stops) {
  Machine machine;
  machine.axes[hal::kX] = {.speed_mm_per_s = 140, .pegs_mm = {16, 40, 96, 120, 152, 208, 272}, .backlash_mm = 1.2};
  machine.axes[hal::kY] = {.speed_mm_per_s = 160, .reversed = true, .driven_ms = 155, .braked_ms = 112};
  for (AxisConfig& axis : machine.axes) axis.end_stops = end_stops;
  return machine;
}

class Bench {
 public:
  explicit Bench(bool end_stops, Seed seed = 1, Procedure procedure = Procedure::kQuick)
      : robot(awkward_plant(end_stops), "sim", seed, never),
        stepper(robot.device(), robot.world(), awkward_machine(end_stops), procedure) {
    robot.device().connect();
  }

  sim::Plant& plant() { return robot.plant(); }
  double mm_from(Point point) {
    return std::max(std::abs(plant().grip_point().x - point.x_mm), std::abs(plant().grip_point().y - point.y_mm));
  }
  void after(int wait_ms, const std::function<void()>& action) {
    robot.world().every_tick([action, wait_ms]() mutable {
      if (--wait_ms == 0) action();
    });
  }

  StopFlag never;
  sim::SimulatedRobot robot;
  Stepper stepper;
};

constexpr double kCloseMm = 3;

TEST(Stepwise, StopsAnywhereOnTheTableWhateverTheBattery) {
  Random random(Seed{5});
  for (const bool end_stops : {true, false}) {
    for (const double volts : {7.4, 8.4, 9.6}) {
      Bench bench(end_stops);
      bench.plant().set_battery(volts);
      for (int trip = 0; trip < 60; ++trip) {
        const Point from = bench.stepper.destination();
        const Point near{from.x_mm + random.uniform(-9, 9), from.y_mm + random.uniform(-9, 9)};
        bench.stepper.go(trip % 3 == 2 ? near : Point{random.uniform(8, 280), random.uniform(8, 280)});
        ASSERT_LE(bench.mm_from(bench.stepper.destination()), kCloseMm) << volts << " V, trip " << trip;
      }
      EXPECT_EQ(bench.stepper.recoveries(), 0);
    }
  }
}

TEST(Stepwise, LearnsItsPaceBeforeItTrustsALongWayWithoutAnEdge) {
  const std::vector<double> pegs_mm{16, 104, 143, 220};
  sim::PlantSpec spec;
  Machine machine;
  spec.axes[hal::kY].pegs_mm = machine.axes[hal::kY].pegs_mm = pegs_mm;
  for (const hal::Motor axis : hal::kAxes) spec.axes[axis].end_stops = machine.axes[axis].end_stops = false;
  const StopFlag never;
  sim::SimulatedRobot robot(spec, "sim", 1, never);
  robot.plant().set_battery(7.8);
  Stepper(robot.device(), robot.world(), machine, Procedure::kQuick).go({16, 97});
  EXPECT_NEAR(robot.plant().grip_point().y, 97, kCloseMm);
}

TEST(Stepwise, DoesNotTakeAMissedPegOnItsFirstLongWayForASlowMotor) {
  for (int wait_ms = 400; wait_ms < 1800; wait_ms += 100) {
    sim::PlantSpec spec;
    Machine machine;
    for (const hal::Motor axis : hal::kAxes) spec.axes[axis].end_stops = machine.axes[axis].end_stops = false;
    const StopFlag never;
    sim::SimulatedRobot robot(spec, "sim", 1, never);
    robot.world().every_tick([&] {
      if (robot.world().now().count() == wait_ms) robot.plant().carriage(hal::kY).miss_next_peg();
    });
    try {
      Stepper(robot.device(), robot.world(), machine, Procedure::kQuick).go({16, 200});
      EXPECT_NEAR(robot.plant().grip_point().y, 200, kCloseMm) << wait_ms;
    } catch (const Error& error) {
      EXPECT_EQ(error.error_code().name(), "not_at_neutral");
    }
  }
}

TEST(Stepwise, DoesNotTakeThePegAfterAMissedOneForAnOverdueEdge) {
  for (int next_mm = 129; next_mm < 141; ++next_mm) {
    sim::PlantSpec spec;
    Machine machine;
    spec.axes[hal::kY].pegs_mm = machine.axes[hal::kY].pegs_mm = {16, 33, 111, 1.0 * next_mm, 179, 235};
    for (const hal::Motor axis : hal::kAxes) spec.axes[axis].end_stops = machine.axes[axis].end_stops = false;
    const StopFlag never;
    sim::SimulatedRobot robot(spec, "sim", 1, never);
    robot.world().every_tick([&, missed = false]() mutable {
      if (robot.plant().grip_point().y > 80 && !std::exchange(missed, true))
        robot.plant().carriage(hal::kY).miss_next_peg();
    });
    Stepper stepper(robot.device(), robot.world(), machine, Procedure::kQuick);
    EXPECT_EQ(test::error_from([&] { stepper.go({16, 235}); }).code(), "not_at_neutral") << next_mm;
    EXPECT_LT(robot.plant().grip_point().y, 150) << next_mm;
  }
}

TEST(Stepwise, StaysOnAnOpenRailIfAMotorThatSeemedSlowIsNot) {
  sim::PlantSpec spec;
  Machine machine;
  spec.axes[hal::kY].pegs_mm = machine.axes[hal::kY].pegs_mm = {16, 40, 64, 88, 112, 250};
  spec.axes[hal::kY].length_mm = machine.axes[hal::kY].travel_mm = 270;
  for (const hal::Motor axis : hal::kAxes) spec.axes[axis].end_stops = machine.axes[axis].end_stops = false;
  const StopFlag never;
  sim::SimulatedRobot robot(spec, "sim", 1, never);
  Stepper stepper(robot.device(), robot.world(), machine, Procedure::kQuick);
  robot.plant().carriage(hal::kY).set_traction(0.72);
  for (const double y_mm : {100.0, 30.0, 120.0}) stepper.go({16, y_mm});
  robot.plant().carriage(hal::kY).set_traction(1);
  EXPECT_EQ(test::error_from([&] { stepper.go({16, 240}); }).code(), "not_at_neutral");
  EXPECT_FALSE(robot.plant().fallen());
}

TEST(Stepwise, StaysOnAnOpenRailWhicheverPegItMissesOnItsFirstLongWay) {
  for (const int pitch_mm : {24, 27, 31, 34}) {
    for (const double speed : {110, 140, 175}) {
      sim::PlantSpec spec;
      Machine machine;
      std::vector<double> pegs_mm;
      for (int peg_mm = 16; peg_mm < 255; peg_mm += pitch_mm) pegs_mm.push_back(peg_mm);
      spec.axes[hal::kY].pegs_mm = machine.axes[hal::kY].pegs_mm = pegs_mm;
      spec.axes[hal::kY].length_mm = machine.axes[hal::kY].travel_mm = pegs_mm.back() + 16;
      spec.axes[hal::kY].top_speed_mm_per_s = machine.axes[hal::kY].speed_mm_per_s = speed;
      for (const hal::Motor axis : hal::kAxes) spec.axes[axis].end_stops = machine.axes[axis].end_stops = false;
      for (const double peg_mm : pegs_mm) {
        const StopFlag never;
        sim::SimulatedRobot robot(spec, "sim", 1, never);
        robot.world().every_tick([&, missed = false]() mutable {
          if (robot.plant().grip_point().y > peg_mm + 6 && !std::exchange(missed, true))
            robot.plant().carriage(hal::kY).miss_next_peg();
        });
        try {
          Stepper(robot.device(), robot.world(), machine, Procedure::kQuick).go({16, pegs_mm.back()});
        } catch (const Error& error) {
          EXPECT_EQ(error.error_code().name(), "not_at_neutral");
        }
        EXPECT_FALSE(robot.plant().fallen()) << pitch_mm << " " << speed << " " << peg_mm;
      }
    }
  }
}

TEST(Stepwise, StaysOnAnOpenRailAfterASkidThatNoEdgeCouldShow) {
  Bench bench(false);
  for (const double x_mm : {130.0, 46.0}) bench.stepper.go({x_mm, 16});
  bench.plant().carriage(hal::kX).set_traction(0);
  bench.stepper.go({86, 16});
  bench.plant().carriage(hal::kX).set_traction(1);
  EXPECT_EQ(test::error_from([&] { bench.stepper.go({26, 16}); }).code(), "not_at_neutral");
  EXPECT_FALSE(bench.plant().fallen());
}

TEST(Stepwise, StaysOnAnOpenRailWhenAPowerCutLetsTheMotorsCoast) {
  sim::PlantSpec spec;
  Machine machine;
  for (const hal::Motor axis : hal::kAxes) {
    spec.axes[axis].end_stops = machine.axes[axis].end_stops = false;
    spec.axes[axis].top_speed_mm_per_s = machine.axes[axis].speed_mm_per_s = 175;
    spec.axes[axis].braked_ms = machine.axes[axis].braked_ms = 20;
  }
  const StopFlag never;
  for (const auto& [from_mm, to_mm] : {std::pair(170.0, 16.0), {120.0, 270.0}}) {
    int cuts = 0;
    for (int cut_ms = 500; cut_ms < 2000; cut_ms += 30) {
      sim::SimulatedRobot robot(spec, "ev3", 1, never);
      robot.device().connect();
      Stepper stepper(robot.device(), robot.world(), machine, Procedure::kQuick);
      stepper.go({from_mm, 16});
      robot.world().every_tick([&, wait_ms = cut_ms]() mutable {
        if (--wait_ms != 0) return;
        robot.restart_device();
        robot.set_link_cut(true);
      });
      try {
        stepper.go({to_mm, 16});
      } catch (const Error& /*error*/) {
        ++cuts;
      }
      robot.world().sleep(hal::Milliseconds(2000));
      EXPECT_FALSE(robot.plant().fallen()) << to_mm << " " << cut_ms;
    }
    EXPECT_GT(cuts, 15);
  }
}

TEST(Stepwise, AllowsForALighterLoadOnALongWayAlongAnOpenRail) {
  Bench bench(false);
  for (int trip = 0; trip < 6; ++trip) bench.stepper.go({trip % 2 == 0 ? 240.0 : 25.0, 16});
  bench.plant().set_battery(1.05 * bench.plant().battery_volts());
  bench.stepper.go({240, 16});
  EXPECT_LE(bench.mm_from({240, 16}), 5);
}

TEST(Stepwise, DoesNotDoubtAnAxisThatIsSlowedByTheOtherSlippingAtItsEndStop) {
  sim::PlantSpec spec;
  spec.axes[hal::kX].pegs_mm = {16, 250, 272};
  Machine machine;
  machine.axes[hal::kX].pegs_mm = spec.axes[hal::kX].pegs_mm;
  const StopFlag never;
  sim::SimulatedRobot robot(spec, "sim", 1, never);
  Stepper stepper(robot.device(), robot.world(), machine, Procedure::kQuick);
  for (const double y_mm : {260.0, 30.0, 260.0, 30.0, 270.0}) stepper.go({16, y_mm});
  stepper.go_by_check({16, 16});
  EXPECT_EQ(stepper.recoveries(), 0);
}

TEST(Stepwise, SlowsDownAnAxisThatBrakesBadly) {
  Bench bench(true);
  bench.stepper.go({16, 16});
  double top = 0;
  double at_braking = 0;
  bench.robot.world().every_tick([&] {
    if (!bench.plant().powered(hal::kY)) return;
    at_braking = std::abs(bench.plant().carriage(hal::kY).speed_mm_per_s());
    top = std::max(top, at_braking);
  });
  bench.stepper.go({16, 230});
  EXPECT_GT(top, 145);
  EXPECT_LT(at_braking, 0.6 * top);
}

TEST(Stepwise, MovesOneAxisAtATimeInTheClassicProcedure) {
  Bench bench(true, 1, Procedure::kClassic);
  bool both = false;
  bench.robot.world().every_tick([&] { both |= bench.plant().powered(hal::kX) && bench.plant().powered(hal::kY); });
  bench.stepper.go({200, 130});
  EXPECT_FALSE(both);
  EXPECT_LE(bench.mm_from({200, 130}), kCloseMm);
}

using Mishap = std::function<void(sim::Carriage&)>;
const std::vector<Mishap> kMishaps{
    [](sim::Carriage& carriage) { carriage.miss_next_peg(); }, [](sim::Carriage& carriage) { carriage.glitch(40); },
    [](sim::Carriage& carriage) { carriage.push(32); }, [](sim::Carriage& carriage) { carriage.push(-11); }};

TEST(Stepwise, IsWhereItSaysOrAdmitsThatItWasLost) {
  int recoveries = 0;
  for (int round = 0; round < 160; ++round) {
    SCOPED_TRACE(round);
    Bench bench(true, round);
    bench.stepper.go({48, 48});
    const hal::Motor axis = round % 2 == 0 ? hal::kX : hal::kY;
    bench.after(1 + 15 * round, [&] { kMishaps[round / 2 % 4](bench.plant().carriage(axis)); });
    bench.stepper.go({230, 130});
    bench.stepper.go_surely({112, 240});
    const double off_mm = bench.mm_from({112, 240});
    bench.stepper.go_by_check({16, 16});
    EXPECT_TRUE(off_mm <= 2 * kCloseMm || bench.stepper.recoveries() > 0) << off_mm;
    EXPECT_LE(bench.mm_from({16, 16}), kCloseMm);
    recoveries += bench.stepper.recoveries();
  }
  EXPECT_GT(recoveries, 100);
}

TEST(Stepwise, ShowsAPushByAWholePegBetweenTwoMovesAtTheEndStop) {
  Bench bench(true);
  bench.stepper.go({48, 112});
  bench.plant().place_head({48, 144});
  bench.stepper.go_by_check({16, 16});
  EXPECT_EQ(bench.stepper.recoveries(), 1);
}

TEST(Stepwise, NeverRunsOffAnOpenRailForAMissedPegOrADeadSwitch) {
  int asked = 0;
  for (int round = 0; round < 120; ++round) {
    SCOPED_TRACE(round);
    Bench bench(false, round);
    sim::Carriage& carriage = bench.plant().carriage(round % 2 == 0 ? hal::kX : hal::kY);
    bench.after(1 + 40 * round,
                [&] { round % 3 == 0 ? carriage.miss_next_peg() : carriage.set_stuck(round % 3 == 1); });
    try {
      for (const Point target : {Point{280, 280}, Point{8, 8}, Point{280, 280}}) bench.stepper.go(target);
    } catch (const Error& error) {
      EXPECT_CONTAINS(error.what(), "Push the head back to its neutral place");
      ++asked;
    }
    EXPECT_FALSE(bench.plant().fallen());
    EXPECT_TRUE(bench.plant().motors_stopped());
  }
  EXPECT_GT(asked, 110);
}

TEST(Stepwise, DoesNotTakeASwitchThatDiesAtOnceForASlowMotor) {
  Bench bench(false);
  bench.after(100, [&] { bench.plant().carriage(hal::kY).set_stuck(false); });
  EXPECT_THROW(for (const Point target : {Point{48, 48}, Point{48, 48}, Point{16, 240}}) bench.stepper.go(target),
               Error);
  EXPECT_LT(bench.plant().grip_point().y, 80);
}

TEST(Stepwise, StartsOnOpenRailsFromWhereverAHandTakesForNeutral) {
  for (const double off_mm : {-7.0, -4.1, -3.9, 0.0, 3.9, 4.1, 7.0}) {
    Bench bench(false);
    bench.plant().place_head({16 + off_mm, 16 - off_mm});
    bench.robot.world().sleep(hal::Milliseconds(100));
    bench.stepper.go({112, 176});
    EXPECT_LE(bench.mm_from({112, 176}), kCloseMm) << off_mm;
  }
}

TEST(Stepwise, LearnsATiredMotorsPaceFromAnEdgeThatDidNotCome) {
  for (int percent = 78; percent < 92; ++percent) {
    sim::PlantSpec spec;
    Machine machine;
    for (const hal::Motor axis : hal::kAxes) {
      spec.axes[axis].top_speed_mm_per_s *= percent / 100.0;
      spec.axes[axis].end_stops = machine.axes[axis].end_stops = false;
    }
    const StopFlag never;
    sim::SimulatedRobot robot(spec, "sim", 1, never);
    Stepper stepper(robot.device(), robot.world(), machine, Procedure::kQuick);
    for (const Point target : {Point{48, 48}, Point{16, 112}, Point{80, 176}, Point{208, 240}}) stepper.go(target);
    EXPECT_LE(sim::distance_mm(robot.plant().grip_point(), {208, 240}), kCloseMm) << percent;
  }
}

TEST(Stepwise, ReachesAPlaceJustBeyondAnEdgeWithATiredMotor) {
  for (int percent = 78; percent < 92; ++percent) {
    sim::PlantSpec spec;
    Machine machine;
    spec.axes[hal::kY].pegs_mm = machine.axes[hal::kY].pegs_mm = {16, 80, 144, 272};
    spec.axes[hal::kY].end_stops = machine.axes[hal::kY].end_stops = false;
    spec.axes[hal::kY].top_speed_mm_per_s *= percent / 100.0;
    const StopFlag never;
    sim::SimulatedRobot robot(spec, "sim", 1, never);
    Stepper(robot.device(), robot.world(), machine, Procedure::kQuick).go({48, 78});
    EXPECT_NEAR(robot.plant().grip_point().y, 78, kCloseMm) << percent;
  }
}

TEST(Stepwise, TellsClosePegsApartAtTheNeutralPlaceOfAnOpenRail) {
  for (const std::vector<double>& pegs_mm :
       {std::vector<double>{16, 26, 36, 65, 100, 180, 272}, {16, 27, 58, 108, 139, 272}}) {
    for (int start_mm = 10; start_mm <= 23; ++start_mm) {
      sim::PlantSpec spec;
      Machine machine;
      spec.axes[hal::kY].pegs_mm = machine.axes[hal::kY].pegs_mm = pegs_mm;
      spec.axes[hal::kY].peg_width_mm = machine.axes[hal::kY].peg_width_mm = 6;
      spec.axes[hal::kY].end_stops = machine.axes[hal::kY].end_stops = false;
      spec.start.y = start_mm;
      const StopFlag never;
      sim::SimulatedRobot robot(spec, "sim", 1, never);
      EXPECT_NO_THROW(Stepper(robot.device(), robot.world(), machine, Procedure::kQuick).go({48, 150})) << start_mm;
      EXPECT_NEAR(robot.plant().grip_point().y, 150, kCloseMm) << start_mm;
    }
  }
}

TEST(Stepwise, StaysStillOnOpenRailsOnceItIsLost) {
  Bench bench(false);
  bench.stepper.go({112, 176});
  bench.stepper.forget_place();
  EXPECT_THROW(bench.stepper.go({16, 16}), Error);
  EXPECT_LE(bench.mm_from({112, 176}), kCloseMm);
}

TEST(Stepwise, DrawsAPathThatEndsWhereTheHeadDoes) {
  Bench bench(true);
  bench.stepper.go({48, 48});
  Machine machine = awkward_machine(true);
  for (AxisConfig& axis : machine.axes) axis.speed_mm_per_s = 150;
  hal::Move move{.settle_ms = 600, .deadline_ms = 5000};
  move.axes[hal::kX] = {.power_percent = 100, .edges = 3, .limit_ms = 2000, .run_on_ms = 90};
  move.axes[hal::kY] = {
      .power_percent = -100, .slow_percent = 38, .edges = 5, .limit_ms = 2000, .run_on_ms = 50, .slow_ms = 200};
  const Point drawn = machine.estimate_path(move, {48, 48}).back().at;
  ASSERT_EQ(bench.robot.device().move(move).end, hal::LegEnd::kDone);
  EXPECT_LE(bench.mm_from(drawn), kCloseMm);
}

}  // namespace
}  // namespace ttt::motion::pegs
