#include <gtest/gtest.h>

#include "base/files.hpp"
#include "base/replace.hpp"
#include "rig/plant_spec.hpp"
#include "sim/plant_file.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/pegs.hpp"

namespace ttt::sim {
namespace {

std::string sample_path() { return test::source_path("tests/samples/plant-v1.toml"); }

std::string complaint(const std::string& text) {
  const Error error = test::error_from([&] { return parse_plant(text, "mine.toml"); });
  EXPECT_EQ(error.code(), "bad_plant") << text;
  return error.what();
}

TEST(PlantFile, OpensVersion1Whole) {
  const PlantSpec expected{.axes = {AxisSpec{.pegs_mm = {20, 52, 120, 180, 240.5},
                                             .length_mm = 270,
                                             .end_stops = false,
                                             .peg_width_mm = 10,
                                             .top_speed_mm_per_s = 95,
                                             .driven_ms = 80,
                                             .braked_ms = 25,
                                             .bounce_ms = 9,
                                             .backlash_mm = 0.5,
                                             .reversed = true},
                                    AxisSpec{.pegs_mm = even_pegs(7, 24, 40),
                                             .length_mm = 300,
                                             .end_stops = false,
                                             .peg_width_mm = 7,
                                             .top_speed_mm_per_s = 210,
                                             .driven_ms = 45,
                                             .braked_ms = 90,
                                             .bounce_ms = 2,
                                             .backlash_mm = 1.5,
                                             .reversed = true}},
                           .light = {.robot = 820,
                                     .empty = 670,
                                     .visitor = 720,
                                     .platform = 875,
                                     .platform_gain = 1.3,
                                     .noise = 3,
                                     .room = 20,
                                     .flicker_fraction = 0.25,
                                     .flicker_hz = 120,
                                     .spot_mm = 14,
                                     .lag_ms = 12,
                                     .always_on = true,
                                     .warm_up_ms = 30},
                           .heights = {.platform_mm = 22.4,
                                       .piece_mm = 17.7,
                                       .studs_mm = 0,
                                       .shut_jaws_mm = 28.8,
                                       .open_jaws_mm = 48,
                                       .sensor_mm = 41.6,
                                       .walls_mm = 3.2},
                           .stroke_ms = 550,
                           .pliers_reversed = true,
                           .start = {20, 24.5},
                           .sensor_offset = {0, -24},
                           .platform = {52, 44},
                           .robot_reference = {50, 110},
                           .visitor_reference = {51, 170},
                           .empty_reference = {53, 230},
                           .columns_mm = {120, 180, 240.5},
                           .rows_mm = {100, 160, 220}};
  EXPECT_TRUE(load_plant(sample_path()) == expected) << plant_text(load_plant(sample_path()));
}

TEST(PlantFile, EveryKeyMayBeLeftOutAndWhatIsWrittenReadsBack) {
  EXPECT_TRUE(parse_plant("[plant]", "empty") == PlantSpec());
  PlantSpec odd = load_plant(sample_path());
  odd.axes[0].backlash_mm = 1.0 / 3;
  for (const PlantSpec& spec : {PlantSpec(), odd}) EXPECT_TRUE(parse_plant(plant_text(spec), "text") == spec);
}

TEST(PlantFile, ReadsAsPeopleSaveIt) {
  std::string text = read_plant_file(sample_path());
  replace_all(text, "\n", "\r\n");
  replace_all(text, "[plant.x]", "[ Plant.X ]");
  replace_all(text, "\"always\"", "Always");
  replace_all(text, "= 0.5", "= 0,5");
  const test::Scratch scratch;
  EXPECT_TRUE(load_plant(scratch.write("saved.toml", "\xEF\xBB\xBF" + text)) == load_plant(sample_path()));
}

TEST(PlantFile, NamesTheLineTheCauseAndTheRemedy) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[plant.x]\nbacklash = 1", ":2: There is no key \"plant.x.backlash\". Did you mean plant.x.backlash_mm?"},
      {"[plant]\nlag_ms = 1", "Did you mean plant.light.lag_ms?"},
      {"[plant.lights]\nlag_ms = 1", "Did you mean plant.light.lag_ms?"},
      {"version = 1\n[plant]", "Did you mean plant.version?"},
      {"[plant]\nnovelty = 1\nversion = 2", ":3: This plant file has version 2"},
      {"[plant.y]\nbraked_ms = 0", ":2: plant.y.braked_ms cannot be 0. Give a number from 1"},
      {"[plant.y]\nbraked_ms = nan", ":2: plant.y.braked_ms is not a number"},
      {"[plant.light]\nlamp = \"off\"", "Use pliers or always"},
      {"[plant]\nstart_mm = [1, 2, 3]", ":2: plant.start_mm is not a list of 2 numbers"},
      {"[plant]\nstart_mm = []", ":2: plant.start_mm is empty"},
      {"[plant]\n\nstart_mm = [16, 300]", ":3: The start at 300 mm is off the rail, since plant.y.length_mm is 288"},
      {"[plant.x]\npegs_mm = []", ":2: plant.x.pegs_mm is empty"},
      {"[plant.x]\npegs_mm = [16, 80, 48]", ":2: In plant.x.pegs_mm, 48 comes after 80"},
      {"[plant.x]\npegs_mm = [16, 22, 48]", ":2: In plant.x.pegs_mm, the pegs at 16 and 22 overlap"},
      {"[plant.x]\nlength_mm = 200", ":2: The peg at 272 mm is off the rail"},
      {"[plant]\nrows_mm = [112, 240, 176]", ":2: The cells of plant.rows_mm are out of order"},
      {"[plant]\n[plant.x\n", "mine.toml:2:"},
      {"[x_axis]\npegs = 9", "If it is a config, give it with --config"},
  };
  for (const auto& [text, expected] : cases) EXPECT_CONTAINS(complaint(text), expected);
}

TEST(PlantFile, IsNotTakenForAConfig) {
  const Error error = test::error_from([] { return controller::load_config(sample_path()); });
  EXPECT_EQ(error.code(), "bad_config");
  EXPECT_CONTAINS(error.what(), "plant-v1.toml:2: This is a plant file");
}

TEST(PlantFile, GivesTheWholeTruthWhateverTheConfigBelieves) {
  controller::Config config;
  EXPECT_TRUE(rig::plant_spec(config) == PlantSpec());

  motion::pegs::AxisConfig& rail = test::pegs_of(config).axes[hal::kY];
  rail.pegs_mm = {10, 40, 70, 100, 130, 170, 200, 240};
  rail.travel_mm = 275;
  rail.end_stops = false;
  rail.driven_ms = 90;
  rail.braked_ms = 70;
  rail.backlash_mm = 1;
  test::pegs_of(config).lamp = "always";
  const AxisSpec believed{.pegs_mm = rail.pegs_mm,
                          .length_mm = 275,
                          .end_stops = false,
                          .driven_ms = 90,
                          .braked_ms = 70,
                          .backlash_mm = 1};
  EXPECT_TRUE(rig::plant_spec(config).axes[hal::kY] == believed);
  EXPECT_TRUE(rig::plant_spec(config).light.always_on);

  const test::Scratch scratch;
  config.simulator.plant_file = scratch.write("plant.toml", "[plant]\n");
  EXPECT_TRUE(rig::plant_spec(config) == PlantSpec());
}

TEST(PlantFile, AConfigStillServesAsAPlant) {
  const test::Scratch scratch;
  controller::Config config;
  config.simulator.plant_file = scratch.write("built.toml", "[x_axis]\npegs = 11\n");
  EXPECT_EQ(rig::plant_spec(config).axes[hal::kX].length_mm, 352);
  config.simulator.plant_file = scratch.write("headless.toml", "start_mm = [16, 16]\n");
  EXPECT_CONTAINS(test::error_from([&] { return rig::plant_spec(config); }).what(), "it has no [plant] table");
}

}  // namespace
}  // namespace ttt::sim
