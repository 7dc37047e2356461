#include <fmt/core.h>
#include <gtest/gtest.h>

#include <regex>
#include <sstream>

#include "base/files.hpp"
#include "sim/plant_file.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"

namespace ttt::sim {
namespace {

std::string page(const std::string& name) { return read_file(test::source_path("docs/" + name), "page", kMebibyte); }

std::string part(const std::string& text, const std::string& from, const std::string& to) {
  const std::size_t start = text.find(from) + from.size();
  return text.substr(start, text.find(to, start) - start);
}

/// Returns a line of TOML for each row of a table that has millimetres and then a key.
std::vector<std::string> rows_as_toml(const std::string& text) {
  const std::regex row(R"(\| ([0-9., ]+) \| `(\w+)` \|)");
  std::vector<std::string> lines;
  for (std::sregex_iterator at(text.begin(), text.end(), row); at != std::sregex_iterator(); ++at) {
    const std::string value = at->str(1);
    lines.push_back(at->str(2) + " = " + (value.find(',') == std::string::npos ? value : "[" + value + "]") + "\n");
  }
  return lines;
}

TEST(PlantDocs, TheBuildingPageGivesThePlantsDefaults) {
  const std::vector<std::string> places = rows_as_toml(part(page("building.md"), "## Layout", "## Heights"));
  const std::vector<std::string> heights = rows_as_toml(part(page("building.md"), "## Heights", "## Drives"));
  EXPECT_EQ(places.size(), 8U);
  EXPECT_EQ(heights.size(), 6U);
  for (const std::string& line : places) EXPECT_TRUE(parse_plant("[plant]\n" + line, "page") == PlantSpec()) << line;
  for (const std::string& line : heights) {
    EXPECT_TRUE(parse_plant("[plant.heights]\n" + line, "page") == PlantSpec()) << line;
  }
}

TEST(PlantDocs, TheDrawingsGiveThePlantsDefaults) {
  const PlantSpec spec;
  const Heights& heights = spec.heights;
  for (const auto& [height_mm, label] : {std::pair(heights.platform_mm, "platform"),
                                         {heights.studs_mm, "studs"},
                                         {heights.shut_jaws_mm, "shut jaws"},
                                         {heights.open_jaws_mm, "open jaws"},
                                         {heights.sensor_mm, "sensor"},
                                         {heights.studs_mm + heights.piece_mm, "top of a lying piece"},
                                         {heights.platform_mm + heights.piece_mm, "top of the platform"}}) {
    EXPECT_CONTAINS(page("head.svg"), fmt::format(">{:.1f} {}", height_mm, label));
  }
  std::vector<Point> places{spec.start, spec.platform, spec.robot_reference, spec.visitor_reference,
                            spec.empty_reference};
  for (const game::Cell cell : game::kCells) places.push_back(spec.centre(cell));
  for (const Point place : places) EXPECT_CONTAINS(page("layout.svg"), fmt::format("({}, {})", place.x, place.y));
}

TEST(PlantDocs, TheSimulatorsPageGivesEveryKeyWithItsDefault) {
  const std::string example = part(page("simulator.md"), "```toml\n", "```");
  EXPECT_TRUE(parse_plant(example, "page") == PlantSpec());
  std::istringstream written(plant_text({}));
  for (std::string line; std::getline(written, line);) {
    if (line.find(" = ") == std::string::npos) continue;
    EXPECT_CONTAINS(example, "\n" + line);
  }
}

}  // namespace
}  // namespace ttt::sim
