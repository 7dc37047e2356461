#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>

#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace ttt::test {
namespace {

/// The default config cannot play on this robot.
constexpr const char* kReversed = "[plant]\n[plant.y]\nreversed = true\n";

TEST(PlantFlag, BuildsTheRobotOfEachCommandThatPlays) {
  const Scratch folder;
  const std::string plant = folder.write("plant.toml", kReversed);
  const auto run = [&](std::vector<std::string> call) {
    call.insert(call.end(), {"--plant", plant, "--json", "--seed", "1"});
    return run_ttt(call, "5\nq\n");
  };
  EXPECT_NE(run({"turn"}).object()["status"], "moved");
  EXPECT_NE(run({"play"}).objects().front()["status"], "moved");
  EXPECT_NE(run({"bench", "--turns", "1", "--emulate", "none", "--sensor", "light"}).objects().back()["failed"], "0");
  EXPECT_EQ(run({"soak", "--turns", "3", "--no-faults"}).objects().back()["refused"], "3");
  const std::string config = folder.write("robot.toml", "device = 'uno'\n[y_axis]\nreversed = true\n");
  EXPECT_EQ(run({"soak", "--turns", "3", "--no-faults", "--config", config}).objects().back()["refused"], "0");
}

TEST(PlantFlag, IsRefusedForARealDeviceAndForAnotherTable) {
  const Scratch folder;
  const std::string plant = folder.write("plant.toml", kReversed);
  for (const char* const command : {"turn", "play", "serve", "doctor", "setup"}) {
    const Finished real = run_ttt({command, "--plant", plant, "--device", "uno", "--port", folder.path("absent")});
    EXPECT_EQ(real.status, 2) << command;
    EXPECT_CONTAINS(real.err, "--emulate uno");
  }
  EXPECT_EQ(run_ttt({"play", "--plant", plant, "--config", source_path("config/mole.toml")}).status, 2);
  EXPECT_EQ(run_ttt({"turn", "--plant", ""}).status, 2);
  EXPECT_EQ(run_ttt({"soak", "--plant", plant, "--builds", "1"}).status, 2);
  EXPECT_EQ(run_ttt({"doctor", "--rehearse", "--device", "uno", "--port", folder.path("absent")}).status, 2);
}

TEST(PlantFlag, LeavesNoTraceInAConfigOrALog) {
  const Scratch folder;
  const std::string plant = folder.write("secret.toml", kReversed);
  const std::string config = folder.path("robot.toml");
  const std::string log = folder.path("log.jsonl");
  const Finished setup = run_ttt({"setup", "--rehearse", "--plant", plant, "--out", config, "--seed", "1", "--json"});
  ASSERT_EQ(setup.status, 0) << setup.out;
  EXPECT_LE(std::stoi(setup.objects().back()["questions"]), 25);
  EXPECT_EQ(run_ttt({"turn", "--plant", plant, "--config", config, "--record", log, "--seed", "1"}).status, 0);
  EXPECT_EQ((folder.read("robot.toml") + folder.read("log.jsonl")).find("secret"), std::string::npos);
  std::filesystem::remove(plant);
  EXPECT_EQ(run_ttt({"replay", log}).status, 0);
}

TEST(PlantFlag, BuildsTheRobotBehindAnEmulatedDevice) {
  const Scratch folder;
  const std::string plant = folder.write("plant.toml", "[plant]\nsensor_offset_mm = [0, 20]\n");
  Process emulator(ttt_command({"emulate", "uno", "--json", "--plant", plant}), "Ruler\r\npush 10 0\n");
  emulator.await("\"event\":\"head\"");
  emulator.signal(SIGTERM);
  std::vector<JsonLine> events = emulator.wait().objects();
  EXPECT_EQ(parse_fields(events.at(1)["ruler"])["way_to_sensor"], "0 20");
  EXPECT_EQ(events.back()["x_mm"], "26");
}

TEST(OpenRails, AFallIsAViolationUnlessAHandMovedTheHead) {
  const Scratch folder;
  const std::string plant = folder.write("plant.toml", "[plant]\n[plant.x]\nend_stops = false\n");
  // The default config looks for an end stop.
  const Finished unaware = run_ttt({"soak", "--plant", plant, "--turns", "1", "--no-faults", "--json"});
  EXPECT_EQ(unaware.status, 1);
  EXPECT_EQ(unaware.objects().front()["invariant"], "5");
  JsonLine pushed =
      run_ttt({"soak", "--plant", plant, "--turns", "20", "--fault", "start-anywhere", "--seed", "1", "--json"})
          .objects()
          .back();
  EXPECT_NE(pushed["falls_after_hand"], "0");
  EXPECT_EQ(pushed["falls_after_hand"], pushed["faulted"]);
  EXPECT_EQ(std::stoi(pushed["violations"]), 20 - std::stoi(pushed["faulted"]));
}

TEST(Builds, OneAloneIsAsItWasAmongTheOthers) {
  const Scratch folder;
  const auto summary = [](std::vector<std::string> call) {
    call.insert(call.end(), {"--turns", "4", "--no-faults", "--emulate", "none", "--seed", "3", "--json"});
    return run_ttt(call).objects().back();
  };
  JsonLine both = summary({"soak", "--builds", "2"});
  JsonLine first = summary({"soak", "--build", "1"});
  JsonLine second = summary({"soak", "--build", "2", "--save-plant", folder.path("2.toml")});
  EXPECT_EQ(both["builds"], "2");
  for (const char* const field : {"robot_s", "drops", "playing", "builds_told", "builds_told_nothing"})
    EXPECT_NEAR(std::stod(both[field]), std::stod(first[field]) + std::stod(second[field]), 1e-6) << field;
  EXPECT_EQ(std::stoi(both["playing"]) + std::stoi(both["builds_told"]) + std::stoi(both["builds_told_nothing"]), 2);
  EXPECT_CONTAINS(folder.read("2.toml"), "[plant.light]");
}

}  // namespace
}  // namespace ttt::test
