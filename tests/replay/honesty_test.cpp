// Replay must not show a figure that was never measured, nor pass over what a person asked about.

#include <gtest/gtest.h>

#include <regex>

#include "replay/library.hpp"
#include "replay/turn_readings.hpp"
#include "tests/replay/helpers.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {
namespace {

std::string moved_at(const std::string& time) {
  return std::regex_replace(released_turn(kMoved), std::regex(R"("at":"[^"]*")"),
                            R"("at":"2026-03-14T)" + time + R"(:00+01:00")");
}

TEST(Honesty, AReferenceThatWasNeverReadIsNotShownAsZero) {
  const replay::Pass cut_short{.readings = {{motion::kRobotReference, {.signal = 282}}}};
  const replay::TurnReadings readings = replay::turn_readings({&cut_short, 1}, {}, {});
  EXPECT_FALSE(readings.references);
  EXPECT_TRUE(readings.passes.empty());
}

TEST(Honesty, ATornTurnFailsIfItWasKeptOrNamed) {
  const Scratch scratch;
  const auto torn = [&](const std::string& text) {
    return scratch.write("torn.jsonl", text.substr(0, text.rfind(R"({"type":"end")")));
  };
  EXPECT_EQ(run_replay({torn(released_turn(kMoved))}).status, 0);
  EXPECT_EQ(run_replay({torn(released_turn(kMoved)) + ":1"}).status, 2);
  ASSERT_EQ(
      run_ttt({"keep", released_log() + ":1", "--board", "XX..O....", "--out", scratch.path("kept.jsonl")}).status, 0);
  EXPECT_EQ(run_replay({torn(scratch.read("kept.jsonl"))}).status, 2);
}

TEST(Honesty, AConfigThatAlsoChangesTheStrategySaysSo) {
  const Scratch scratch;
  const std::string log = scratch.path("easy.jsonl");
  ASSERT_EQ(record(log, "X........", {"--strategy", "easy"}).status, 0);
  EXPECT_CONTAINS(run_replay({log, "--config", scratch.write("bare.toml", "")}).err, "--strategy");
  EXPECT_EQ(run_replay({log, "--config", scratch.write("own.toml", "strategy = 'easy'")}).err, "");
}

TEST(Honesty, ABoardThatNeedsAReadingWhichWasNeverTakenIsNotCountedAsRead) {
  const std::string day = shared_path("cases/drifting-day.jsonl");
  SKIP_WITHOUT(day);
  const JsonLine row = run_replay({day + ":1083", "--sweep", "least_contrast_raw=1..1"}).objects().front();
  EXPECT_EQ(row.at("read"), "0");
  EXPECT_EQ(row.at("unknown"), "1");
  const Scratch scratch;
  const std::string config = scratch.write("loose.toml", "[light]\nleast_contrast_raw = 1");
  EXPECT_CONTAINS(run_ttt({"replay", day + ":1083", "--config", config}).out, "The board is judged against robot");
}

TEST(Honesty, ExportsBesideALogReplayWithATrueCause) {
  const Scratch scratch;
  scratch.write("day.jsonl", released_turn(kAlike));
  ASSERT_EQ(run_replay({scratch.path(), "--readings", scratch.path("readings.csv")}).status, 0);
  ASSERT_EQ(run_replay({scratch.path(), "--csv", scratch.path("scans.csv")}).status, 0);
  EXPECT_CONTAINS(run_replay({scratch.path("scans.csv")}).objects().front().at("message"), "no readings of the cells");
}

TEST(Honesty, AFoldersLatestTurnsAreTheLatestByTime) {
  const Scratch scratch;
  scratch.write("a.jsonl", moved_at("15:00") + moved_at("14:00"));
  scratch.write("b.jsonl", moved_at("09:00") + moved_at("10:00"));
  const std::vector<replay::ListedTurn> turns = replay::list_turns(scratch.path(), 2);
  ASSERT_EQ(turns.size(), 2U);
  EXPECT_CONTAINS(turns[0].at, "14:00");
  EXPECT_CONTAINS(turns[1].at, "15:00");
}

TEST(Honesty, AChoiceThatCanNeverMatchIsRefused) {
  EXPECT_EQ(run_replay({released_log(), "--at", "15:00..14:00"}).status, 2);
  EXPECT_EQ(run_replay({released_log(), "--at", "2026-03-15..2026-03-14"}).status, 2);
  EXPECT_EQ(run_replay({released_log(), "--at", "2026-03-14 23:00..2026-03-15 01:00"}).status, 0);
  EXPECT_EQ(run_replay({released_log(), "--at", "14:00:30..14:00"}).status, 0);
  EXPECT_EQ(run_replay({released_log(), "--only", "differs", "--sweep", "margin_fraction=0.1..0.2"}).status, 2);
}

}  // namespace
}  // namespace ttt::test
