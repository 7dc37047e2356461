// These are times on the simulated robot's clock, and so the same on any computer.

#include <gtest/gtest.h>

#include "evaluation/bound.hpp"
#include "sim/plant_file.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace ttt::test {
namespace {

using evaluation::lower_bound_s;

TEST(Bound, IsWhatTheDefaultRobotsWayComesToByHand) {
  // From rest, 16 mm to the end stops, 12 mm more of the belt, and from rest 48 mm to the platform.
  const double homing_s = (16 + 12 + 48) / 150.0 + 0.0499 + 0.0597;
  // The head goes to cell 5 and back to neutral.
  EXPECT_NEAR(lower_bound_s({}, {.by_light = false}, game::Cell{5}), homing_s + (128 + 160) / 150.0, 0.001);
  // The scan is 32 mm to see the platform, 64 mm to each of twelve places, and 64 mm back. After the drop the head goes
  // 32 mm to see the piece, 176 mm to the end stops, and out to neutral.
  const double scan_s = (32 + 13 * 64) / 150.0;
  const double after_s = (128 + 32 + 176 + 12 + 16) / 150.0 + 0.0499;
  EXPECT_NEAR(lower_bound_s({}, {}, game::Cell{5}), homing_s + scan_s + after_s, 0.001);
}

TEST(Bound, ChargesNothingForThePliersOrTheLamp) {
  sim::PlantSpec slow;
  slow.stroke_ms = 2000;
  slow.light.warm_up_ms = 300;
  EXPECT_EQ(lower_bound_s(slow, {}, game::Cell{1}), lower_bound_s({}, {}, game::Cell{1}));
}

TEST(Bench, NoTurnComesInUnderItsBoundAndEachMeetsItsTargets) {
  const Finished bench = run_ttt({"bench", "--turns", "20", "--json"});
  ASSERT_EQ(bench.status, 0) << bench.out << bench.err;
  for (const std::string mechanism : {"encoders", "polar", "steppers", "pneumatic"})
    EXPECT_CONTAINS(bench.out, R"("mechanism":")" + mechanism);
  int checked = 0;
  for (JsonLine row : bench.objects()) {
    if (row["procedure"].empty()) continue;
    SCOPED_TRACE(row["mechanism"] + " " + row["device"] + " " + row["sensor"]);
    EXPECT_GT(std::stod(row["least_of_bound"]), 1);
    if (row["procedure"] != "quick" || row["mechanism"] != "pegs") continue;
    ++checked;
    const bool infrared = row["device"].starts_with("rcx");
    const bool light = row["sensor"] == "light";
    EXPECT_LE(std::stod(row["of_classic"]), infrared ? 0.85 : light ? 0.75 : 0.40);
    EXPECT_LE(std::stod(row["slowest_s"]), infrared ? std::stod(row["classic_s"]) : 15);
    // The way home takes over a second, and the way to the cell longer.
    EXPECT_LT(std::stod(row["to_drop_s"]), std::stod(row["mean_s"]) - 1);
    EXPECT_GT(std::stod(row["to_drop_s"]), std::stod(row["mean_s"]) / 2);
    if (light && row["device"] == "sim") {
      EXPECT_LE(std::stod(row["mean_s"]), 12.3);
    }
  }
  EXPECT_GE(checked, 4);
}

TEST(Bench, TheBoundBeginsWhereTheConfigParksTheHead) {
  const Scratch folder;
  sim::PlantSpec far;
  far.start = {272, 16};
  folder.write("far.toml", sim::plant_text(far));
  const Finished bench =
      run_ttt({"bench", "--plant", folder.path("far.toml"), "--emulate", "none", "--turns", "3", "--json"});
  ASSERT_EQ(bench.status, 0) << bench.out << bench.err;
  std::vector<JsonLine> rows = bench.objects();
  ASSERT_EQ(rows.size(), 4U);
  for (const std::size_t row : {1U, 2U}) EXPECT_GT(std::stod(rows[row]["least_of_bound"]), 1.1);
}

TEST(Bench, TimesEachRobotOfAFolderAfterItsOwnSetup) {
  const Scratch folder;
  sim::PlantSpec slow;
  for (sim::AxisSpec& axis : slow.axes) axis.top_speed_mm_per_s = 90;
  folder.write("slow.toml", sim::plant_text(slow));
  folder.write("usual.TOML", sim::plant_text({}));
  folder.write("notes.txt", "This is no robot.");
  folder.write("._slow.toml", "A Mac leaves such a file on a USB stick.");
  const Finished bench = run_ttt({"bench", "--robots", folder.path(), "--sensor", "light", "--turns", "3", "--json"});
  ASSERT_EQ(bench.status, 0) << bench.out << bench.err;
  std::vector<JsonLine> rows = bench.objects();
  ASSERT_EQ(rows.size(), 5U);
  EXPECT_EQ(rows[1]["robot"] + " " + rows[3]["robot"], "slow usual");
  EXPECT_NEAR(std::stod(rows[1]["bound_s"]) / std::stod(rows[3]["bound_s"]), 150.0 / 90, 0.03);
  for (const std::size_t row : {1U, 3U}) EXPECT_GT(std::stod(rows[row]["least_of_bound"]), 1);
}

TEST(Bench, SaysWhySetupCouldNotMeasureARobot) {
  const Scratch folder;
  sim::PlantSpec alike;
  alike.light.visitor = alike.light.robot;
  folder.write("alike.toml", sim::plant_text(alike));
  const Finished bench = run_ttt({"bench", "--robots", folder.path(), "--sensor", "light", "--turns", "1"});
  EXPECT_EQ(bench.status, 1);
  EXPECT_CONTAINS(bench.err, "Setup found a fault in " + folder.path("alike.toml") + ". The sensor cannot tell");
  EXPECT_EQ(bench.out.find("nan"), std::string::npos) << bench.out;

  sim::PlantSpec short_rail;
  short_rail.axes[0].pegs_mm = {16, 48};
  folder.write("a-short-rail.toml", sim::plant_text(short_rail));
  const Finished refused = run_ttt({"bench", "--robots", folder.path(), "--sensor", "light"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_CONTAINS(refused.err, "Setup found a fault in " + folder.path("a-short-rail.toml"));
  EXPECT_CONTAINS(refused.err, "Setup could not measure " + folder.path("a-short-rail.toml"));
}

TEST(Bench, NamesAFolderWithNoRobots) {
  const Scratch folder;
  for (const std::string& path : {folder.path(), folder.path("absent")}) {
    const Finished bench = run_ttt({"bench", "--robots", path});
    EXPECT_EQ(bench.status, 2);
    EXPECT_CONTAINS(bench.err, path + " gives no plant file");
  }
}

}  // namespace
}  // namespace ttt::test
