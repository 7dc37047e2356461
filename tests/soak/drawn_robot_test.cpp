#include "evaluation/drawn_robot.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "hal/core/leg.hpp"
#include "sim/plant_file.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace ttt::test {
namespace {

constexpr Seed kRobots = 2000;

std::vector<sim::Point> places_of(const sim::PlantSpec& robot) {
  std::vector<sim::Point> places{robot.platform, robot.robot_reference, robot.visitor_reference, robot.empty_reference};
  for (const game::Cell cell : game::kCells) places.push_back(robot.centre(cell));
  return places;
}

TEST(DrawnRobots, FillTheirRangesAndStayInThem) {
  std::map<std::string, std::vector<double>> drawn;
  for (Seed seed = 0; seed < kRobots; ++seed) {
    const sim::PlantSpec robot = evaluation::draw_robot(seed);
    const sim::LightSpec& light = robot.light;
    for (const sim::AxisSpec& axis : robot.axes) {
      drawn["peg width"].push_back(axis.peg_width_mm);
      drawn["speed"].push_back(axis.top_speed_mm_per_s);
      drawn["driven"].push_back(axis.driven_ms);
      drawn["braked"].push_back(axis.braked_ms);
      drawn["bounce"].push_back(axis.bounce_ms);
      drawn["backlash"].push_back(axis.backlash_mm);
      drawn["reversed"].push_back(axis.reversed ? 1 : 0);
    }
    for (const double raw : {light.robot, light.visitor, light.empty, light.platform.value()})
      drawn["raw"].push_back(raw);
    drawn["least contrast"].push_back(
        std::min({std::abs(light.robot - light.visitor), std::abs(light.robot - light.empty),
                  std::abs(light.visitor - light.empty), std::abs(light.robot - light.platform.value()), 41.0}));
    drawn["gain"].push_back(light.platform_gain);
    drawn["noise"].push_back(light.noise);
    drawn[light.always_on ? "dim room" : "room"].push_back(light.room);
    drawn["flicker"].push_back(light.flicker_fraction);
    drawn["hertz"].push_back(light.flicker_hz);
    drawn["spot"].push_back(light.spot_mm);
    drawn["lag"].push_back(light.lag_ms);
    drawn["warm-up"].push_back(light.warm_up_ms);
    drawn["stroke"].push_back(robot.stroke_ms);
    drawn["pitch"].push_back(robot.columns_mm[1] - robot.columns_mm[0]);
    drawn[robot.sensor_offset.x != 0 ? "offset x" : "offset y"].push_back(sim::distance_mm({}, robot.sensor_offset));
    if (!robot.axes[hal::kX].end_stops) drawn["open"].push_back(1);
  }
  const std::map<std::string, std::pair<double, double>> ranges{
      {"peg width", {6, 12}}, {"speed", {50, 250}},        {"driven", {30, 150}}, {"braked", {15, 120}},
      {"bounce", {0, 12}},    {"backlash", {0, 2}},        {"reversed", {0, 1}},  {"raw", {660, 880}},
      {"gain", {1, 1.5}},     {"noise", {2, 10}},          {"room", {10, 120}},   {"dim room", {10, 25}},
      {"flicker", {0, 0.4}},  {"hertz", {100, 120}},       {"spot", {6, 20}},     {"lag", {0, 25}},
      {"warm-up", {5, 150}},  {"stroke", {200, 700}},      {"pitch", {48, 72}},   {"offset x", {16, 40}},
      {"offset y", {16, 40}}, {"least contrast", {40, 41}}};
  for (const auto& [name, range] : ranges) {
    const auto [least, most] = std::ranges::minmax(drawn.at(name));
    const double slack = (range.second - range.first) / 100;
    EXPECT_TRUE(least >= range.first && least <= range.first + slack) << name << " from " << least;
    EXPECT_TRUE(most <= range.second && most >= range.second - slack) << name << " to " << most;
  }
  EXPECT_NEAR(static_cast<double>(drawn["open"].size()) / kRobots, 0.1, 0.02);
}

TEST(DrawnRobots, CouldBeBuilt) {
  for (Seed seed = 0; seed < kRobots; ++seed) {
    const sim::PlantSpec robot = evaluation::draw_robot(seed);
    SCOPED_TRACE(sim::plant_text(robot));
    const auto on_rails = [&](double x, double y) {
      return x > 0 && y > 0 && x < robot.axes[hal::kX].length_mm && y < robot.axes[hal::kY].length_mm;
    };
    ASSERT_TRUE(on_rails(robot.start.x, robot.start.y));
    const std::vector<sim::Point> places = places_of(robot);
    for (const sim::Point& place : places) {
      ASSERT_TRUE(on_rails(place.x, place.y));
      ASSERT_TRUE(on_rails(place.x - robot.sensor_offset.x, place.y - robot.sensor_offset.y));
      const auto touches = [&](sim::Point other) {
        return std::max(std::abs(other.x - place.x), std::abs(other.y - place.y)) < sim::kPieceMm + 6;
      };
      ASSERT_EQ(std::ranges::count_if(places, touches), 1);
    }
    for (const sim::AxisSpec& axis : robot.axes) {
      double free_from_mm = 0;
      for (const double peg_mm : axis.pegs_mm) {
        ASSERT_GT(peg_mm - axis.peg_width_mm / 2, free_from_mm);
        free_from_mm = peg_mm + axis.peg_width_mm / 2;
      }
      ASSERT_LT(free_from_mm, axis.length_mm);
    }
  }
}

TEST(DrawnRobots, SurviveBeingSaved) {
  for (Seed seed = 0; seed < 200; ++seed) {
    const sim::PlantSpec robot = evaluation::draw_robot(seed);
    ASSERT_TRUE(sim::parse_plant(sim::plant_text(robot), "saved") == robot) << sim::plant_text(robot);
  }
}

TEST(Builds, ASkidAtTheFirstEdgeOfAnOpenRailIsNotTakenForAnEdgeFurtherOn) {
  const Finished soak = run_ttt({"soak", "--seed", "137998385", "--build", "203", "--turns", "1"});
  EXPECT_EQ(soak.status, 0) << soak.out;
  EXPECT_CONTAINS(soak.out, "1 faulted");
}

TEST(Builds, ABarePatchThatIsTheEmptyReferenceButForRoundingIsAccepted) {
  const Finished soak = run_ttt({"soak", "--seed", "137998385", "--build", "904", "--turns", "3", "--no-faults"});
  EXPECT_CONTAINS(soak.out, "fault-free turns: 1 of 1");
}

TEST(Builds, APushThatComesAfterTheHostHasDiedIsCountedAsAHand) {
  const Finished soak = run_ttt({"soak", "--seed", "1", "--build", "16", "--emulate", "none", "--turns", "120",
                                 "--fault", "host-death", "--fault", "push"});
  EXPECT_EQ(soak.status, 0) << soak.out;
  EXPECT_FALSE(contains(soak.out, "after a hand had moved the head: 0."));
}

}  // namespace
}  // namespace ttt::test
