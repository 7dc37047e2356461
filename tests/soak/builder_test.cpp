#include "evaluation/builder.hpp"

#include <gtest/gtest.h>

#include <regex>
#include <set>

#include "base/files.hpp"
#include "evaluation/hands.hpp"
#include "evaluation/onlooker.hpp"
#include "motion/topics.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"

namespace ttt::test {
namespace {

namespace topics = motion::topics;

sim::PlantSpec with_open_y_rail() {
  sim::PlantSpec spec;
  spec.axes[hal::kY].end_stops = false;
  spec.axes[hal::kY].pegs_mm = {20, 48, 120, 176, 240};
  return spec;
}

TEST(Builder, MeasuresInWholeMillimetresAndErrsByUpToTwo) {
  std::set<double> answers;
  for (Seed seed = 0; seed < 100; ++seed) {
    sim::World world({}, seed);
    evaluation::Builder builder(world, seed);
    answers.insert(builder.numbers(2, "", "way_to_cell_3").value().at(0));
  }
  EXPECT_EQ(answers, (std::set<double>{222, 223, 224, 225, 226}));
}

TEST(Builder, AnswersByWhatIsOnTheTable) {
  sim::World world(with_open_y_rail(), 1);
  evaluation::Builder builder(world, 1);
  const auto expect_lengths = [&](std::string_view topic, double first, double second) {
    const std::vector<double> said = builder.numbers(2, "", topic).value();
    EXPECT_NEAR(said[0], first, 2) << topic;
    EXPECT_NEAR(said[1], second, 2) << topic;
  };
  EXPECT_TRUE(world.plant().pieces().platform_supplied());
  EXPECT_EQ(builder.ask_about(topics::kEndStops, ""), "x");
  EXPECT_EQ(builder.ask_about(topics::kPushToMiddle, ""), "");
  const sim::Point mark = world.plant().grip_point();
  EXPECT_EQ(mark.x, 16);
  EXPECT_NEAR(mark.y, 144, 30);

  world.plant().place_head({200, 117});
  expect_lengths(topics::kWayMoved, 184, 117 - mark.y);
  expect_lengths(topics::kYOverhang, 20, 48);
  expect_lengths(topics::kPegSpans, 256, 220);
  expect_lengths(topics::kWayToNeutral, -184, -101);
  expect_lengths(topics::kWayToVisitorReference, -152, 59);
  expect_lengths(topics::kWayToSensor, 32, 0);
  EXPECT_EQ(builder.ask_about(topics::kYPegs, ""), "5 3");
  EXPECT_EQ(builder.yes_or_no("", topics::kXAtHome), false);
  EXPECT_EQ(builder.yes_or_no("", topics::kYAtHome), true);
  world.plant().hold_piece();
  EXPECT_EQ(builder.yes_or_no("", topics::kPliersShut), true);
  EXPECT_EQ(builder.yes_or_no("", topics::kPieceCarried), false);
  world.plant().open_pliers_by_hand();
  EXPECT_EQ(builder.yes_or_no("", topics::kPieceCarried), true);
  EXPECT_EQ(builder.ask("What is the braking time?"), std::nullopt);
  EXPECT_EQ(builder.questions(), 15);
}

TEST(Builder, KnowsEveryTopic) {
  sim::World world({}, 1);
  evaluation::Builder builder(world, 1);
  const std::string header = read_file(source_path("motion/topics.hpp"), "header", kMebibyte);
  const std::regex declared(R"re(string_view k\w+ = "(\w+)")re");
  for (auto found = std::sregex_iterator(header.begin(), header.end(), declared); found != std::sregex_iterator();
       ++found) {
    const std::string topic = (*found)[1];
    EXPECT_TRUE(builder.ask_about(topic.ends_with('_') ? topic + "1" : topic, "")) << topic;
  }
  EXPECT_GE(builder.questions(), 21);
}

TEST(Operator, PushesTheHeadBackOnlyWhenItIsCalledFor) {
  const auto pushes_back = [](const sim::PlantSpec& spec, const Error& error) {
    sim::Plant plant(spec, 1);
    plant.place_head({100, 100});
    plant.hold_piece();
    controller::TurnResult result;
    result.fail(error);
    Random random(1);
    evaluation::put_back_if_asked(result, plant, random);
    return sim::distance_mm(plant.grip_point(), spec.start) < 5 && !plant.pieces().holding();
  };
  EXPECT_TRUE(pushes_back({}, fault("not_at_neutral", "", "")));
  EXPECT_TRUE(pushes_back({}, refusal("scan_unsteady", "", "Push the head back to its neutral place.")));
  EXPECT_TRUE(pushes_back(with_open_y_rail(), fault("link_lost", "", "")));
  EXPECT_FALSE(pushes_back(with_open_y_rail(), refusal("no_piece", "", "")));
  EXPECT_FALSE(pushes_back({}, fault("link_lost", "", "")));
}

TEST(Onlooker, TellsOnceWhereAPushedHeadHasComeToRest) {
  sim::Plant plant({}, 1);
  evaluation::Onlooker onlooker(plant, 1);
  const auto news_of_a_while = [&] {
    std::string news;
    for (int ms = 0; ms < 4000; ++ms) {
      plant.tick();
      onlooker.tick();
      if (const auto event = onlooker.take_news()) news += event->words;
    }
    return news;
  };
  EXPECT_EQ(news_of_a_while(), "");
  for (const char* const bad : {"push", "push 1", "push 1 2 3", "push a b", "push 1e9 0", "pull 1 2"})
    EXPECT_FALSE(onlooker.obey(bad)) << bad;
  ASSERT_TRUE(onlooker.obey("push 32 32"));
  EXPECT_EQ(news_of_a_while(),
            "The grip is open, over the platform, 48 mm from the left and 48 from the top; the sensor is over no "
            "station. Type ruler to measure.");
  EXPECT_CONTAINS(onlooker.obey("ruler").value().details.text(), R"("way_to_cell_2":"128 64")");
  ASSERT_TRUE(onlooker.obey("shade"));
  EXPECT_LT(plant.lighting().room, 0.5);
  ASSERT_TRUE(onlooker.obey("unshade"));
  EXPECT_EQ(plant.lighting().room, 1);
}

}  // namespace
}  // namespace ttt::test
