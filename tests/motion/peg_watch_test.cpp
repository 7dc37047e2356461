#include "motion/pegs/rolling/peg_watch.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace ttt::motion::pegs {
namespace {

using testing::HasSubstr;
using testing::Optional;

/// The config expects 200 ms from peg to peg, and 60 ms to get up to speed.
PegWatch new_watch() { return {{.speed_mm_per_s = 160}, 60}; }

PegWatch watch_that_learned(std::uint16_t pace_ms) {
  PegWatch watch = new_watch();
  EXPECT_EQ(watch.doubt({pace_ms, pace_ms}, true), std::nullopt);
  return watch;
}

TEST(PegWatch, LearnsThePaceOfTheFirstPegsAndForgetsItOnRequest) {
  PegWatch watch = new_watch();
  EXPECT_EQ(watch.doubt({}, false), std::nullopt);  // The axis did not move.
  EXPECT_EQ(watch.pace_ms(), 200);
  EXPECT_EQ(watch.doubt({240, 260}, true), std::nullopt);
  EXPECT_EQ(watch.doubt({210, 220}, false), std::nullopt);
  EXPECT_EQ(watch.pace_ms(), 250);
  watch.forget();
  EXPECT_EQ(watch.pace_ms(), 200);
}

TEST(PegWatch, PassesHonestTimesButNotAMissedOrAFalsePegAtAnyPace) {
  for (const int pace : {150, 200, 280}) {
    PegWatch watch = watch_that_learned(static_cast<std::uint16_t>(pace));
    const auto doubt = [&](double shortest, double longest) {
      return watch.doubt({static_cast<std::uint16_t>(shortest * pace), static_cast<std::uint16_t>(longest * pace)},
                         false);
    };
    EXPECT_EQ(doubt(0.8, 1.3), std::nullopt) << pace;
    EXPECT_THAT(doubt(1, 1.8), Optional(HasSubstr("where " + std::to_string(pace) + " ms is usual")));
    EXPECT_THAT(doubt(0.6, 1), Optional(HasSubstr("ms apart")));
  }
}

TEST(PegWatch, NeverLearnsFromUnevenPegs) {
  PegWatch watch = new_watch();
  for (int leg = 0; leg < 3; ++leg) EXPECT_NE(watch.doubt({150, 300}, true), std::nullopt);
  EXPECT_EQ(watch.pace_ms(), 200);
}

TEST(PegWatch, BelievesASurprisingPaceOnlyWhenItComesTwice) {
  PegWatch watch = new_watch();
  EXPECT_NE(watch.doubt({100, 100}, true), std::nullopt);
  EXPECT_NE(watch.doubt({400, 400}, true), std::nullopt);
  EXPECT_EQ(watch.doubt({410, 410}, true), std::nullopt);
  EXPECT_EQ(watch.pace_ms(), 410);
}

TEST(PegWatch, DoubtsAnAxisThatTakesLongerToRegainItsPegThanASlideExplains) {
  PegWatch watch = watch_that_learned(200);
  EXPECT_EQ(watch.doubt({.regain_ms = 60 + 25}, false), std::nullopt);                          // It was 4 mm off.
  EXPECT_THAT(watch.doubt({.regain_ms = 60 + 75}, false), Optional(HasSubstr("took 135 ms")));  // It was 12 mm off.
}

TEST(PegWatch, DoubtsAnAxisThatMissedTheFirstPegAfterTheEndStop) {
  PegWatch watch = watch_that_learned(200);
  EXPECT_EQ(watch.doubt({.regain_ms = 60 + 75}, true), std::nullopt);  // The edge of peg 0 is 12 mm out.
  EXPECT_NE(watch.doubt({.regain_ms = 60 + 75 + 200}, true), std::nullopt);
}

}  // namespace
}  // namespace ttt::motion::pegs
