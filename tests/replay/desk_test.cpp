// These tests follow a person at a desk: finding a turn, trying thresholds, exporting, and keeping a turn as a test.

#include <gtest/gtest.h>

#include <algorithm>
#include <regex>
#include <sstream>

#include "tests/replay/helpers.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {
namespace {

std::string turn_at(int line) { return released_log() + ":" + std::to_string(line); }

std::vector<std::string> field_of_turns(const Finished& run, const std::string& field) {
  std::vector<std::string> values;
  for (const JsonLine& object : run.objects()) {
    if (!object.contains("summary")) values.push_back(object.at(field));
  }
  return values;
}

/// Reads a table whose fields hold no commas.
std::vector<std::map<std::string, std::string>> rows_of(const std::string& table) {
  std::vector<std::map<std::string, std::string>> rows;
  std::istringstream lines(table);
  std::string header;
  std::getline(lines, header);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream names(header);
    std::istringstream fields(line);
    auto& row = rows.emplace_back();
    for (std::string name; std::getline(names, name, ',');) std::getline(fields, row[name], ',');
  }
  return rows;
}

std::ptrdiff_t times_in(const std::string& text, const std::string& pattern) {
  const std::regex wanted(pattern);
  return std::distance(std::sregex_iterator(text.begin(), text.end(), wanted), {});
}

using Texts = std::vector<std::string>;

class Desk : public testing::Test {
 protected:
  [[nodiscard]] std::string light(const std::string& setting) const {
    return scratch.write("light.toml", "[light]\n" + setting + "\n");
  }

  Scratch scratch;
};

TEST_F(Desk, ALineNamesOneTurnAndShowsItsReadings) {
  EXPECT_EQ(field_of_turns(run_replay({turn_at(kNoPiece)}), "code"), Texts{"no_piece"});
  EXPECT_CONTAINS(run_ttt({"replay", turn_at(kNoPiece)}).out, "The platform read");
  EXPECT_CONTAINS(run_ttt({"replay", turn_at(kRescanned)}).out, "Scan 2 of 2");

  const Finished inside = run_replay({turn_at(kNoPiece + 3)});
  EXPECT_EQ(inside.status, 2);
  EXPECT_CONTAINS(inside.err, "belongs to the turn " + turn_at(kNoPiece));
  EXPECT_EQ(run_replay({turn_at(99'999)}).status, 2);
  EXPECT_EQ(run_replay({turn_at(0)}).status, 2);
  EXPECT_EQ(run_replay({scratch.write("odd.jsonl:5", released_turn(kMoved))}).status, 0);
  EXPECT_EQ(field_of_turns(run_replay({source_path("examples/recordings/simulated-scans.csv:3")}), "line"), Texts{"3"});
}

TEST_F(Desk, TurnsAreSelectedByTimeAndByEnding) {
  std::string day;
  for (const auto& [line, at] : std::map<int, std::string>{{kMoved, "2026-03-14T09:05:00"},
                                                           {kNoPiece, "2026-03-14T14:32:07"},
                                                           {kAlike, "2026-03-14T14:33:00"},
                                                           {kDropFailed, "2026-03-15T14:32:59"}}) {
    day += std::regex_replace(released_turn(line), std::regex(R"("at":"[^"]*")"), R"("at":")" + at + R"(+01:00")");
  }
  const std::string log = scratch.write("day.jsonl", day);
  const auto statuses = [&](const std::string& flag, const std::string& value) {
    return field_of_turns(run_replay({log, flag, value}), "status");
  };
  EXPECT_EQ(statuses("--at", "14:32"), (Texts{"refused", "fault"}));
  EXPECT_EQ(statuses("--at", "9:05"), Texts{"moved"});
  EXPECT_EQ(statuses("--at", "2026-03-15"), Texts{"fault"});
  EXPECT_EQ(statuses("--at", "2026-03-14T14:32:07+01:00"), Texts{"refused"});
  EXPECT_EQ(statuses("--at", "2026-03-14 14:00..14:33"), (Texts{"refused", "refused"}));
  EXPECT_EQ(statuses("--only", "refused"), (Texts{"refused", "refused"}));
  EXPECT_EQ(statuses("--only", "No_Piece, fault"), (Texts{"refused", "fault"}));

  EXPECT_CONTAINS(run_replay({log, "--at", "2026-03-14 14:30"}).err, "after that time began at 2026-03-14 14:32:07");
  EXPECT_CONTAINS(run_replay({log, "--only", "refusal"}).err, "references_alike");
  for (const char* time : {"25:00", "noon", "14", "", "14:32x"})
    EXPECT_EQ(run_replay({log, "--at", time}).status, 2) << time;
}

TEST_F(Desk, ARefusalIsJudgedAgainAsFarAsItsReadingsGo) {
  const std::string close = replaced(released_turn(kMoved), "least_contrast_raw = 15", "least_contrast_raw = 100");
  EXPECT_EQ(run_replay({scratch.write("close.jsonl", close)}).objects().front().at("code"), "references_alike");

  const std::string log = scratch.path("strict.jsonl");
  ASSERT_EQ(record(log, "X........", {"--config", light("least_contrast_raw = 100")}).status, 3);
  EXPECT_EQ(run_replay({log, "--config", light("least_contrast_raw = 90")}).status, 0);
  const Finished run = run_replay({log, "--config", light("least_contrast_raw = 1")});
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(run.objects().front().at("code"), "readings_end");
  EXPECT_CONTAINS(run.objects().front().at("caveat"), "no reading of the cells");
  EXPECT_EQ(run.objects().back().at("partly_judged"), "1");
}

TEST_F(Desk, ASweepCountsWhatOneReplayForEachValueWould) {
  const std::string log = scratch.write("day.jsonl", released_turn(kMoved) + released_turn(kRescanned) +
                                                         released_turn(kUnreadable) + released_turn(kAlike));
  const Finished sweep = run_replay({log, "--sweep", "light.margin_fraction=0.05..0.45:0.1"});
  ASSERT_EQ(field_of_turns(sweep, "value"), (Texts{"0.05", "0.15", "0.25", "0.35", "0.45"}));
  EXPECT_EQ(sweep.status, 0);
  for (std::size_t at = 0; at < 5; ++at) {
    const JsonLine row = sweep.objects()[at];
    const Texts boards =
        field_of_turns(run_replay({log, "--config", light("margin_fraction = " + row.at("value"))}), "board");
    const auto read = std::ranges::count_if(
        boards, [](const std::string& board) { return board != "null" && !contains(board, "?"); });
    EXPECT_EQ(row.at("read"), std::to_string(read));
    EXPECT_EQ(row.at("refused"), std::to_string(4 - read));
  }
  EXPECT_EQ(sweep.objects()[0].at("changed"), "2");
  EXPECT_EQ(sweep.objects()[3].at("changed"), "0");

  for (const char* bad : {"light.samples=1..5", "margin_fraction=0.1", "margin_fraction=0.1..0.9", "margin_fraction",
                          "least_contrast_raw=1..500:0.001", "least_contrast_raw=1..9:0"}) {
    EXPECT_EQ(run_replay({log, "--sweep", bad}).status, 2) << bad;
  }
}

TEST_F(Desk, ASweepSuspectsABoardThatAnotherReadingOrTheTruthContradicts) {
  const std::string day = shared_path("cases/drifting-day.jsonl");
  SKIP_WITHOUT(day);
  // Cell 1 of this turn read as an X once, and a margin of 0.4 takes it for empty.
  const auto suspects = [](const std::string& turn) {
    return field_of_turns(run_replay({turn, "--sweep", "margin_fraction=0.35..0.4:0.05"}), "suspect");
  };
  EXPECT_EQ(suspects(day + ":1083"), (Texts{"0", "1"}));
  ASSERT_EQ(run_ttt({"keep", turn_at(kMoved), "--board", "X...O...X", "--out", scratch.path("kept.jsonl")}).status, 0);
  EXPECT_EQ(suspects(scratch.path("kept.jsonl")), (Texts{"1", "1"}));
}

TEST_F(Desk, AKeptTurnFailsUntilItReadsItsTrueBoard) {
  const std::string log = scratch.write(
      "strict.jsonl", replaced(released_turn(kMoved), "margin_fraction = 0.35", "margin_fraction = 0.05"));
  const std::string kept = scratch.path("kept/doubt.jsonl");
  ASSERT_EQ(run_ttt({"keep", log + ":1", "--board", "xx./.o./...", "--out", kept}).status, 0);
  const std::string mended = light("margin_fraction = 0.35");
  EXPECT_EQ(run_replay({kept}).status, 1);
  EXPECT_EQ(run_replay({kept, "--config", mended}).status, 0);

  ASSERT_EQ(run_ttt({"keep", kept + ":1", "--board", "X...O..X.", "--out", kept}).status, 0);
  const Finished run = run_replay({kept, "--config", mended});
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(run.objects().front().at("difference"), "the true board is X...O..X., and it is read as XX..O....");
}

TEST_F(Desk, AKeptTurnTakesItsPicturesAlongAndOverwritesNothingElse) {
  const std::string kept = scratch.path("kept/camera.jsonl");
  ASSERT_EQ(run_ttt({"keep", turn_at(kCamera), "--board", "X...O...X", "--out", kept, "--json"}).object().at("files"),
            "3");
  EXPECT_EQ(run_replay({kept}).status, 0);

  for (const std::string& taken :
       {kept, scratch.write("day.jsonl", released_turn(kMoved)), scratch.write("notes", "Hi")}) {
    const std::string before = contents(taken);
    EXPECT_EQ(run_ttt({"keep", turn_at(kMoved), "--board", "XX..O....", "--out", taken}).status, 2);
    EXPECT_EQ(contents(taken), before);
  }
  for (const std::string& turn : {released_log(), turn_at(2)})
    EXPECT_EQ(run_ttt({"keep", turn, "--board", "XX..O....", "--out", scratch.path("new.jsonl")}).status, 2);
  EXPECT_FALSE(exists(scratch.path("new.jsonl")));
}

TEST_F(Desk, EveryReadingThatTheDeviceGaveIsExported) {
  for (const int line : {kMoved, kNoPiece, kAlike, kRescanned, kDropFailed, kUnreadable}) {
    ASSERT_EQ(run_replay({turn_at(line), "--readings", scratch.path("readings.csv")}).status, 0);
    Texts given{"9.3"};
    const std::string text = released_turn(line);
    const std::regex signal(R"("signal":(-?\d+))");
    for (std::sregex_iterator found(text.begin(), text.end(), signal); found != std::sregex_iterator(); ++found)
      given.push_back((*found)[1]);
    Texts exported;
    for (const auto& row : rows_of(scratch.read("readings.csv"))) exported.push_back(row.at("value"));
    EXPECT_EQ(exported, given) << line;
  }
}

TEST_F(Desk, ATurnThatReadNoCellsHasARowThatPlaysAsARefusal) {
  const std::string table = scratch.path("scans.csv");
  const JsonLine turn = run_replay({turn_at(kAlike), turn_at(kMoved), "--csv", table}).objects().front();
  const auto row = rows_of(contents(table)).at(0);
  EXPECT_CONTAINS(turn.at("message"), "the robot's reference (" + row.at("robot") + ")");
  EXPECT_EQ(row.at("c1"), "");
  const Finished run = run_replay({table});
  EXPECT_EQ(field_of_turns(run, "status"), (Texts{"refused", "moved"}));
  EXPECT_EQ(run.status, 3) << run.err;
}

TEST_F(Desk, AllOfADriftingDayIsChartedAndExported) {
  const std::string day = shared_path("cases/drifting-day.jsonl");
  SKIP_WITHOUT(day);
  const Finished run = run_replay({day, "--csv", scratch.path("day.csv"), "--report", scratch.path("day.html")});
  EXPECT_EQ(run.status, 0);
  const auto rows = rows_of(scratch.read("day.csv"));
  ASSERT_EQ(rows.size(), 30U);
  for (std::size_t at = 0; at < rows.size(); ++at) {
    if (rows[at].at("code") != "references_alike") continue;
    const std::string message = run.objects()[at].at("message");
    EXPECT_CONTAINS(message,
                    "(" + rows[at].at("visitor") + ") from the empty reference (" + rows[at].at("empty") + ")");
  }

  const std::string page = scratch.read("day.html");
  const std::size_t dots = page.find(R"(class="dots visitor")");
  EXPECT_EQ(times_in(page.substr(dots, page.find('>', dots) - dots), "h0"), 30);
  const JsonLine alike =
      run_replay({day, "--config", light("least_contrast_raw = 1"), "--only", "references_alike"}).objects().back();
  EXPECT_EQ(alike.at("differing"), "5");
}

TEST_F(Desk, TheChartsLeadToTheCardsOfFailedTurnsAndBreakWhereNothingWasRead) {
  const std::string log =
      scratch.write("day.jsonl", released_turn(kMoved) + released_turn(kAlike) + released_turn(kRescanned));
  ASSERT_EQ(run_replay({log, "--report", scratch.path("day.html")}).status, 0);
  const std::string page = scratch.read("day.html");
  const auto part = [&](const std::string& from, const std::string& to) {
    return page.substr(page.find(from), page.find(to, page.find(from)) - page.find(from));
  };
  const std::string headroom = part("Headroom of the worst cell", "</figure>");
  EXPECT_EQ(times_in(headroom, R"(class="line plain" d="M[\d. ]+M[\d. ]+")"), 1);
  EXPECT_EQ(times_in(headroom, "href="), 1);
  EXPECT_CONTAINS(headroom, R"(href="#turn-2")");
  EXPECT_CONTAINS(part(R"(id="turn-2")", "</article>"), "references_alike");
  EXPECT_CONTAINS(part(R"(id="turn-3")", "</article>"), "Scan 1 of 2");
  EXPECT_CONTAINS(page, "The battery, in volts");
}

TEST_F(Desk, ServingReplaysFromNowhereIsRefused) {
  const Finished run = run_ttt({"serve", "--listen", "127.0.0.1:0", "--replays", scratch.path("nowhere")});
  EXPECT_EQ(run.status, 2);
  EXPECT_CONTAINS(run.err, "--replays");
}

}  // namespace
}  // namespace ttt::test
