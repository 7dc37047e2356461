// These tests show that logs outlive changes to the planner and to the config, and still notice a changed reading.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <regex>

#include "controller/light_scanner.hpp"
#include "replay/library.hpp"
#include "replay/recorded_carrier.hpp"
#include "replay/turn_readings.hpp"
#include "tests/replay/helpers.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {
namespace {

using replay::RecordedTurn;

std::string with_all(const std::string& text, const std::string& pattern, const std::string& replacement) {
  return std::regex_replace(text, std::regex(pattern), replacement);
}

std::vector<RecordedTurn> turns_in(const std::string& log) {
  std::vector<RecordedTurn> turns;
  for (const replay::ListedTurn& listed : replay::list_turns(log))
    turns.push_back(replay::require_turn(log, listed.line));
  return turns;
}

std::string planner_sample() {
  const controller::Config config;
  const motion::MechanismConfig& mechanism = config.mechanisms.chosen();
  return source_path(fmt::format("tests/samples/planner-{}-{}.jsonl", mechanism.name(), mechanism.planner_revision()));
}

TEST(Upgrade, TheLogOfTheFirstReleaseIsJudgedWholeAndNothingDiffers) {
  const Finished run = run_replay({released_log()});
  const JsonLine summary = run.objects().back();
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_FALSE(contains(run.err, "does not know")) << "A key that was renamed needs a line in current_key_name().";
  EXPECT_EQ(summary.at("turns"), "22");
  EXPECT_EQ(summary.at("partly_judged"), "0");
  for (const char* status : {"moved", "over", "refused", "faults"}) EXPECT_NE(summary.at(status), "0") << status;
}

TEST(Upgrade, ThePlannerMakesTheCallsOfItsRevision) {
  ASSERT_TRUE(exists(planner_sample())) << "Run scripts/make-planner-sample, and keep the older samples.";
  for (const RecordedTurn& turn : turns_in(planner_sample())) ASSERT_TRUE(turn.same_planner);
  const Finished run = run_ttt({"replay", planner_sample()});
  EXPECT_EQ(run.status, 0) << "If this change is meant, raise planner_revision().\n" << run.out;
}

TEST(Upgrade, TheStepwiseGaitMakesTheCallsOfItsRevision) {
  const controller::Config config = controller::load_config(source_path("tests/samples/config-v1-stepwise.toml"));
  const motion::MechanismConfig& mechanism = config.mechanisms.chosen();
  EXPECT_EQ(mechanism.geometry().rail_marks_mm[0].size(), 8U);
  const std::string sample =
      source_path(fmt::format("tests/samples/planner-pegs-{}.jsonl", mechanism.planner_revision()));
  ASSERT_TRUE(exists(sample)) << "Run scripts/make-planner-sample with that config, and keep the older samples.";
  for (const RecordedTurn& turn : turns_in(sample)) ASSERT_TRUE(turn.same_planner);
  const Finished run = run_ttt({"replay", sample});
  EXPECT_EQ(run.status, 0) << "If this change is meant, raise planner_revision().\n" << run.out;
}

TEST(Upgrade, TheSamplesOfEveryRevisionStillReplay) {
  const Finished run = run_replay({source_path("tests/samples")});
  EXPECT_EQ(run.status, 0) << run.err;
}

TEST(Upgrade, OtherMotionIsNoFindingForAnotherRevisionAndIsSaidOnce) {
  const Scratch scratch;
  const std::string later = with_all(contents(planner_sample()), R"("revision":\d+)", R"("revision":9999)");
  const std::string log = scratch.write("later.jsonl", with_all(later, R"("pegs":\[-?\d+,)", R"("pegs":[7,)"));
  const Finished run = run_replay({log});
  EXPECT_EQ(run.status, 0) << run.out;
  std::vector<JsonLine> turns = run.objects();
  EXPECT_EQ(turns.back().at("partly_judged"), "0");
  turns.pop_back();
  for (const JsonLine& turn : turns) EXPECT_EQ(turn.at("differs") + " " + turn.at("motion_differs"), "false true");

  const std::string text = run_ttt({"replay", log}).out;
  EXPECT_CONTAINS(text, "In 11 turns the motion no longer matches");
  EXPECT_FALSE(contains(text, "Differs"));
  EXPECT_EQ(run_replay({scratch.write("same-legs.jsonl", later)}).objects().front().at("motion_differs"), "false");
}

TEST(Upgrade, AChangedReadingOrMoveShowsThroughChangedMotion) {
  const Scratch scratch;
  const std::string turn = with_all(released_turn(1), R"("deadline_ms":)", R"("deadline_ms":1)");
  const auto replayed = [&](const std::string& text) { return run_replay({scratch.write("old.jsonl", text)}); };
  EXPECT_EQ(replayed(turn).status, 0);
  EXPECT_EQ(replayed(turn).objects().front().at("motion_differs"), "true");

  const std::vector<std::array<std::string, 3>> changes{
      {R"("board":"XX\.\.O\.\.\.\.")", R"("board":"X.X.O....")", "the board was X.X.O.... and is now XX..O...."},
      {R"("move":3)", R"("move":4)", "the move was cell 4 and is now cell 3"},
      {R"("looks":\[\{"signal":\d+,"unrest":\d+\}\])", R"("looks":[{"signal":224,"unrest":0}])", ""}};
  for (const auto& [pattern, replacement, difference] : changes) {
    const Finished run = replayed(with_all(turn, pattern, replacement));
    const JsonLine judged = run.objects().front();
    EXPECT_EQ(run.status, difference.empty() ? 0 : 1);
    EXPECT_CONTAINS(judged.at(difference.empty() ? "caveat" : "difference"),
                    difference.empty() ? "looked at the drop again" : difference);
  }
}

TEST(Upgrade, AConfigThatIsNowRefusedKeepsItsValuesAndAnUnknownKeyIsNamed) {
  const Scratch scratch;
  const auto replayed = [&](const std::string& from, const std::string& to) {
    const std::string turn = replaced(released_turn(1), from, to);
    return run_replay({scratch.write("old.jsonl", turn + turn)});
  };
  for (const auto& [from, to] : std::map<std::string, std::string>{{"peg_timeout_ms = 600", "peg_timeout_ms = 30"},
                                                                   {"margin_fraction = 0.35", "margin_fraction = 0.48"},
                                                                   {"peg_width_mm = 8", "peg_width_mm = 40"},
                                                                   {"settle_ms", "rest_ms"}}) {
    const Finished run = replayed(from, to);
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(run.objects().front().at("move"), "3");
    EXPECT_CONTAINS(run.err, "recorded config");
    EXPECT_EQ(std::ranges::count(run.err, '\n'), 1) << run.err;
  }
  // The recorded value is used, and not the default or the nearest that is allowed today.
  EXPECT_EQ(replayed("least_contrast_raw = 15", "least_contrast_raw = 600").objects().front().at("code"),
            "sensor_blind");
}

// The release wrote its own account of each scan, which was not made by the rules under test.
TEST(Upgrade, ThePlacesWorkedOutFromOldLegsGiveTheScanThatTheReleaseRecorded) {
  int compared = 0;
  for (const RecordedTurn& turn : turns_in(released_log())) {
    if (!turn.result.scan || !turn.result.reading) continue;
    const auto worked_out = replay::turn_readings(turn.passes, {}, turn.config.light).scan.value();
    EXPECT_EQ(worked_out.references.visitor, turn.result.scan->references.visitor);
    for (std::size_t cell = 0; cell < 9; ++cell) {
      EXPECT_EQ(worked_out.cells[cell].value, turn.result.scan->cells[cell].value) << turn.entry.line;
      EXPECT_EQ(worked_out.cells[cell].slack, turn.result.scan->cells[cell].slack) << turn.entry.line;
    }
    ++compared;
  }
  EXPECT_GE(compared, 14);
}

TEST(Upgrade, ReadingsAreFoundByPlaceInWhateverOrderTheyWereTaken) {
  RecordedTurn turn = replay::require_turn(released_log(), 1);
  std::vector<replay::PlacedReading>& readings = turn.passes.front().readings;
  std::reverse(readings.begin(), readings.begin() + 3);
  std::reverse(readings.begin() + 3, readings.begin() + 12);
  replay::RecordedCarrier carrier(turn.passes);
  controller::LightScanner scanner(carrier, turn.config.light);
  scanner.calibrate();
  EXPECT_EQ(scanner.scan().text(), "XX..O....");
  EXPECT_FALSE(carrier.repeated_a_reading());
}

}  // namespace
}  // namespace ttt::test
