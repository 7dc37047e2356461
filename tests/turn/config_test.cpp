#include "controller/config/config.hpp"

#include <gtest/gtest.h>

#include <filesystem>

#include "base/files.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/pegs.hpp"

namespace ttt::controller {
namespace {

std::string complaint(const std::string& text) {
  const Error error = test::error_from([&] { return parse_config(text, "robot.toml"); });
  EXPECT_EQ(error.code(), "bad_config") << text;
  return error.what();
}

TEST(Config, TheShippedSimulatorConfigIsTheDefaultAndAllShippedOnesLoad) {
  EXPECT_EQ(read_file(test::source_path("config/simulator.toml"), "config", kMebibyte), config_text({}))
      << "Run: build/ttt config > config/simulator.toml";
  for (const auto& entry : std::filesystem::directory_iterator(test::source_path("config"))) {
    if (entry.path().extension() == ".toml") {
      EXPECT_EQ(test::error_from([&] { return load_config(entry.path()); }).code(), "no_error") << entry.path();
    }
  }
}

TEST(Config, OpensVersion1Whole) {
  const Config config = load_config(test::source_path("tests/samples/config-v1.toml"));
  EXPECT_EQ(config.device, "uno");
  EXPECT_EQ(test::pegs_of(config).axes[hal::kY].speed_mm_per_s, 162.5);
  EXPECT_TRUE(test::pegs_of(config).axes[hal::kX].reversed);
  EXPECT_EQ(test::pegs_of(config).layout.columns, (std::array{4, 6, 8}));
  EXPECT_EQ(config.light.margin, 0.3);
}

TEST(Config, AListOfMillimetresReplacesItsPegsAndIsWrittenInTheirPlace) {
  const Config config = parse_config(
      "[x_axis]\npegs = 12\npegs_mm = [16, 40, 96.5, 272]\n[layout]\nplatform_mm = [40, 50]\ncolumns_mm = [120, 176, "
      "232]\n"
      "sensor_offset_mm = [24, 0]\nrobot_reference_mm = [40, 112]\nvisitor_reference_mm = [40, 176]\n"
      "empty_reference_mm = [40, 240]\nbare_patch_mm = [40, 240]\n",
      "robot.toml");
  const motion::Geometry geometry = parse_config(config_text(config), "again").mechanisms.chosen().geometry();
  EXPECT_EQ(geometry.rail_marks_mm[hal::kX], (std::vector<double>{16, 40, 96.5, 272}));
  EXPECT_EQ(geometry.platform, (motion::Point{40, 50}));
  EXPECT_EQ(geometry.cells[5], (motion::Point{232, 176}));
  EXPECT_EQ(config_text(config).find("platform_pegs"), std::string::npos);
}

TEST(Config, RefusesARobotThatCannotExist) {
  EXPECT_CONTAINS(complaint("[x_axis]\npegs_mm = [16, 96, 40, 272]"), "robot.toml:2: The pegs are out of order");
  EXPECT_CONTAINS(complaint("[x_axis]\npegs_mm = [16, 22, 272]"), "leave no gaps");
  EXPECT_CONTAINS(complaint("[x_axis]\npegs_mm = [16, 272]"), "3 to 60 numbers");
  EXPECT_CONTAINS(complaint("[x_axis]\ntravel_mm = 200"), "before the switch has left the last peg");
  EXPECT_CONTAINS(complaint("[y_axis]\npeg_pitch_mm = 12"), "a piece is 32 mm wide");
  EXPECT_CONTAINS(complaint("[y_axis]\npegs = 60\nspeed_mm_per_s = 20\n[motion]\npeg_timeout_ms = 5000"),
                  "to cross its rail");
  EXPECT_CONTAINS(complaint("[layout]\nplatform_mm = [20, 48]"), "The sensor cannot reach the platform");
  EXPECT_CONTAINS(complaint("[layout]\nrows_mm = [112, 176, 300]"), "The grip cannot reach cell 7");
}

TEST(Config, SaysSoWhenAnAxisIsTooFastToRoll) {
  const Config config = parse_config("[y_axis]\nspeed_mm_per_s = 400", "robot.toml");
  EXPECT_FALSE(test::pegs_of(config).rolls());
  EXPECT_CONTAINS(config.mechanisms.chosen().cautions().at(0), "the Y axis would come to rest 14 mm past its peg");
  EXPECT_TRUE(Config().mechanisms.chosen().cautions().empty());
}

TEST(Config, WhatIsWrittenReadsBack) {
  Config config{.port = "/dev/a \"b\" \\ #c; é\t", .strategy = "exec:sh -c 'x = 1,5'"};
  test::pegs_of(config).layout.sensor_offset = {1, -1};
  test::pegs_of(config).axes[hal::kX].peg_pitch_mm = 31.75;
  const Config read = parse_config(config_text(config), "test");
  EXPECT_EQ(read.port, config.port);
  EXPECT_EQ(config_text(read, false), config_text(config, false));
}

TEST(Config, ReadsWhatPeopleSave) {
  const test::Scratch scratch;
  const Config config = load_config(scratch.write(
      "robot.toml",
      "\xEF\xBB\xBFMy robot\r\n\r\nDevice = RCX\r\nport = “/dev/ttyUSB0”\r\nstrategy = mine.lua # Ann's\r\n"
      "[X_Axis]\r\n  Speed_mm_per_s = 162,5;\r\nreversed = True\r\npegs = \"10\"\r\n[layout]\r\ncolumn_pegs = [4; 6; "
      "8]"));
  EXPECT_EQ(config.device, "rcx");
  EXPECT_EQ(config.port, "/dev/ttyUSB0");
  EXPECT_EQ(config.strategy, scratch.path("mine.lua"));
  EXPECT_EQ(test::pegs_of(config).axes[hal::kX].speed_mm_per_s, 162.5);
  EXPECT_EQ(test::pegs_of(config).axes[hal::kX].pegs, 10);
  EXPECT_TRUE(test::pegs_of(config).axes[hal::kX].reversed);
  EXPECT_EQ(test::pegs_of(config).layout.columns, (std::array{4, 6, 8}));
}

TEST(Config, ValidTomlMeansWhatItSaysEvenBesideASlip) {
  for (const std::string first : {"", "device = uno\n"}) {
    const Config config = parse_config(first + "port = \'\'\'\n; a = “b”\'\'\'\n[x_axis]\npegs = 0x10", "test");
    EXPECT_EQ(test::pegs_of(config).axes[hal::kX].pegs, 16);
    EXPECT_EQ(config.port, "; a = “b”");
  }
}

TEST(Config, ACommandWithoutQuotesMayHoldWhatLooksLikeASetting) {
  EXPECT_EQ(controller::parse_config("strategy = exec:python3 bot.py level=3", "test").strategy,
            "exec:python3 bot.py level=3");
}

TEST(Config, WhatIsForgivenIsNamedOnce) {
  const std::string text =
      "prot /dev/ttyUSB0\nstrategy = exec:bot --depth=3\nDevice = 'uno'\nsensor = 'light'\n[camera]\nsource = "
      "0\n[oops]";
  testing::internal::CaptureStderr();
  const Config config = parse_config(text, "slips.toml");
  static_cast<void>(parse_config(text, "slips.toml"));
  const std::string warnings = testing::internal::GetCapturedStderr();
  EXPECT_EQ(config.strategy, "exec:bot --depth=3");
  EXPECT_EQ(config.camera.source, "0");
  for (const char* place :
       {"slips.toml:1: \"prot", "slips.toml:2:", "slips.toml:3:", "slips.toml:6:", "slips.toml:7:"}) {
    EXPECT_CONTAINS(warnings, place);
  }
  EXPECT_EQ(std::ranges::count(warnings, '\n'), 5) << warnings;
}

TEST(Config, NamesTheFileTheLineAndTheRemedy) {
  const std::vector<std::array<std::string, 3>> cases{
      {"\n[motion]\npeg_timout_ms = 5", "robot.toml:3:", "motion.peg_timeout_ms?"},
      {"[x_axis]\nspeed = 5", "robot.toml:2:", "x_axis.speed_mm_per_s?"},
      {"[plyers]\nstroke_ms = 400", "robot.toml:2:", "pliers.stroke_ms?"},
      {"[light]\ndevice = 'uno'", "robot.toml:2:", "above the first [section]"},
      {"stratgy = 'flat'", "robot.toml:1:", "strategy?"},
      {"device = 'nxt'", "robot.toml:1:", "sim, rcx, ev3, uno or spike"},
      {"[x_axis]\npegs = -3", "robot.toml:2:", "from 3 to 60"},
      {"[x_axis]\npegs = 9.5", "robot.toml:2:", "whole number"},
      {"[x_axis]\nspeed_mm_per_s = nan", "robot.toml:2:", "not a number"},
      {"[motion]\npeg_timeout_ms = 1,200", "robot.toml:2:", "two numbers"},
      {"[x_axis]\npegs = 9\nPEGS = 10", "robot.toml:", "twice"},
      {"[x_axis]\npegs = 6", "robot.toml:2:", "cannot reach cell 3"},
      {"[y_axis]\n\nspeed_mm_per_s = 50", "robot.toml:3:", "peg_timeout_ms at least 1180"},
      {"[layout]\nplatform_pegs = [3, 3]", "robot.toml:2:", "same place"},
      {"[layout]\nrow_pegs = [3, 5]", "robot.toml:2:", "list of 3"},
      {"version = 2\nnew_key = 1", "robot.toml:1:", "newer ttt"},
      {"device = 'uno'\n[oops", "robot.toml:2:", "key = value"},
      {"port = /dev/ttyACM0 sensor = camera", "robot.toml:1:", "two settings"},
      {"port = /dev/ttyACM0,sensor=camera", "robot.toml:1:", "two settings"},
      {"just some words", "robot.toml:1:", "key = value"},
      {"device uno\nport = 'x'", "robot.toml:1:", "key = value"},
      {std::string(3000, 'a') + " = 1", "robot.toml:1:", "longer than"}};
  for (const auto& [text, place, remedy] : cases) {
    EXPECT_CONTAINS(complaint(text), place);
    EXPECT_CONTAINS(complaint(text), remedy);
  }
}

}  // namespace
}  // namespace ttt::controller
