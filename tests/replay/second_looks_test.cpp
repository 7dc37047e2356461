// These replay turns of noisy robots, which average their references, search for a piece, or run short of time.

#include <gtest/gtest.h>

#include "replay/library.hpp"
#include "replay/turn_readings.hpp"
#include "tests/replay/helpers.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {
namespace {

constexpr const char* kSlowAndNoisy = R"(version = 1
[x_axis]
pegs_mm = [16, 48, 80, 112, 144, 176, 208, 240, 272]
speed_mm_per_s = 45
[y_axis]
pegs_mm = [16, 48, 80, 112, 144, 176, 208, 240, 272]
speed_mm_per_s = 45
[motion]
peg_timeout_ms = 2000
[light]
samples = 40
[simulator]
emulate = "rcx"
robot_raw = 711
visitor_raw = 754
empty_raw = 835
noise_raw = 45
)";

class SecondLooks : public testing::Test {
 protected:
  SecondLooks() {
    for (int seed = 21; seed <= 40; ++seed) {
      logs_.push_back(scratch_.path(std::to_string(seed) + ".jsonl"));
      run_ttt({"turn", "--config", config_, "--board", "xx./.o./...", "--seed", std::to_string(seed), "--record",
               logs_.back()});
    }
  }

  Scratch scratch_;
  std::string config_ = scratch_.write("slow.toml", kSlowAndNoisy);
  std::vector<std::string> logs_;
};

TEST_F(SecondLooks, AreNotMadeUpForARobotThatHadNoTimeForThem) {
  logs_.insert(logs_.end(), {"--config", config_});
  const Finished run = run_replay(logs_);
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_NE(run.objects().back().at("refused"), "0");
  EXPECT_FALSE(contains(run.out, "looked again"));
}

TEST_F(SecondLooks, AreShownAsTheRobotJudgedThem) {
  int averaged = 0;
  for (const std::string& log : logs_) {
    const replay::RecordedTurn turn = replay::require_turn(log, 1);
    if (!turn.result.reading) continue;
    const replay::TurnReadings all = replay::turn_readings(turn.passes, turn.result, turn.config.light);
    const replay::ShownPass& last = all.passes.at(all.scans() - 1);
    for (const replay::ShownReading& reading : last.readings) {
      if (reading.place == motion::kRobotReference && reading.light.value != all.references->robot) ++averaged;
      if (reading.superseded || reading.is_drop() || reading.place.kind != motion::Place::Kind::kCell) continue;
      EXPECT_EQ(reading.piece, turn.result.reading->cells.at(reading.place.index).piece)
          << log << " " << reading.name();
    }
  }
  EXPECT_GT(averaged, 0);
}

}  // namespace
}  // namespace ttt::test
