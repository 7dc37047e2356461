// The log as a file: torn, shared, full, foreign and capped.

#include <gtest/gtest.h>
#include <sys/mman.h>

#include <algorithm>
#include <csignal>
#include <filesystem>

#include "hal/record/log_reader.hpp"
#include "hal/record/log_retention.hpp"
#include "tests/replay/helpers.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {
namespace {

namespace fs = std::filesystem;
using hal::record::Entry;
using hal::record::LogWriter;

/// A letter for each entry: whole, torn or damaged.
std::string states_in(const std::string& path) {
  LineReader lines(path);
  hal::record::LogReader reader(lines);
  std::string states;
  while (const std::optional<Entry> entry = reader.next()) states += "wtd"[static_cast<int>(entry->state)];
  return states;
}

void write_short_turn(LogWriter& log) {
  log.write(hal::record::start_record("dominoes"));
  log.write(JsonObject().set("type", "end"));
}

void append_short_turn(const std::string& path) {
  LogWriter log({path});
  write_short_turn(log);
}

TEST(Log, CutAtAnyByteYieldsEveryWholeTurnAndCanBeAppendedTo) {
  const Scratch scratch;
  append_short_turn(scratch.path("turns.jsonl"));
  const std::size_t first = scratch.read("turns.jsonl").size();
  record(scratch.path("turns.jsonl"), "XXXOO....");
  const std::string whole = scratch.read("turns.jsonl");
  const Descriptor in_memory(::memfd_create("log", MFD_CLOEXEC));  // A disk is slow to cut a file thousands of times.
  ASSERT_TRUE(in_memory.write_all(whole));
  const std::string path = "/proc/self/fd/" + std::to_string(in_memory.get());

  for (std::size_t size = whole.size(); size > 0; --size) {
    fs::resize_file(path, size);
    // A turn that lacks only its last line end is whole.
    const std::string expected = size + 1 >= whole.size() ? "ww" : size > first ? "wt" : size + 1 >= first ? "w" : "t";
    ASSERT_EQ(states_in(path), expected) << "cut at " << size;
    if (size % 23 != 0 && size > 2 * first) continue;
    hal::record::require_recordable(path);
    append_short_turn(path);
    ASSERT_EQ(states_in(path), expected + "w") << "appended at " << size;
  }
}

TEST(Log, LeftByKillNineReportsItsTornEndAndGoesOn) {
  const Scratch scratch;
  const std::string path = scratch.path("turns.jsonl");
  record(path, "X........");
  Process doomed(ttt_command({"turn", "-v", "--real-time", "--record", path}));
  doomed.await("home");
  doomed.signal(SIGKILL);
  doomed.wait();
  record(path, "XX..O....");

  const Finished run = run_replay({path});
  const std::vector<JsonLine> objects = run.objects();
  ASSERT_EQ(objects.size(), 3U);
  EXPECT_EQ(objects[0].at("board"), "X........");
  EXPECT_EQ(objects[1].at("move"), "3");
  EXPECT_EQ(objects[2].at("torn"), "1");
  EXPECT_CONTAINS(run.err, "torn");
  EXPECT_EQ(run.status, 0);
}

TEST(Log, JoinedAfterATornEndOrSavedByAnEditorStillReads) {
  const Scratch scratch;
  record(scratch.path("one.jsonl"), "X........");
  const std::string turn = scratch.read("one.jsonl");
  EXPECT_EQ(states_in(scratch.write("joined.jsonl", turn.substr(0, turn.size() - 20) + turn)), "tw");

  std::string windows = "\xEF\xBB\xBF";
  for (const char letter : turn) windows += letter == '\n' ? "\r\n\r\n" : std::string(1, letter);
  EXPECT_EQ(run_replay({scratch.write("windows.jsonl", windows)}).objects().front().at("differs"), "false");
}

TEST(Log, ADamagedTurnIsNamedAndTheOthersArePlayed) {
  const Scratch scratch;
  record(scratch.path("one.jsonl"), "X........");
  const std::string turn = scratch.read("one.jsonl");
  const std::string deep = R"({"type":"now","ms":)" + std::string(200'000, '[') + std::string(200'000, ']') + "}";
  for (const std::string& spoilt :
       {replaced(turn, R"({"type":"now")", "oops"), replaced(turn, R"({"type":"now","ms":0})", deep),
        turn.substr(turn.find('\n') + 1), replaced(turn, R"("seed":7)", R"("seed":"seven")"),
        replaced(turn, R"("type":"reply")", R"("type":"other")"), replaced(turn, R"("signal":)", R"("signal":9999)"),
        replaced(turn, "pegs = 9", "pegs = 0"), replaced(turn, R"("status":"moved")", R"("status":"over")")}) {
    const Finished run = run_replay({scratch.write("three.jsonl", std::string(turn).append(spoilt).append(turn))});
    EXPECT_EQ(run.status, 2) << run.err;
    EXPECT_CONTAINS(run.err, "three.jsonl:");
    EXPECT_EQ(run.objects().back().at("turns"), "2");
    EXPECT_EQ(run.objects().back().at("bad"), "1");
  }
}

TEST(Log, MayGainFieldsRecordsConfigKeysAndOtherTables) {
  const Scratch scratch;
  const std::string path = scratch.path("turns.jsonl");
  append_short_turn(path);
  record(path, "X........");
  edit(path, R"({"type":"now")", "{\"type\":\"weather\"}\n{\"type\":\"now\"");
  edit(path, R"("deadline_ms")", R"("colour":"red","deadline_ms")");
  edit(path, R"([light]\n)", R"([light]\nshade_raw = 3\n)");

  const Finished run = run_replay({path});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_EQ(run.objects().back().at("turns"), "1");
  EXPECT_EQ(run.objects().back().at("other_tables"), "1");
}

TEST(Log, WhatIsNoLogOfOursIsRefusedAndNeverWrittenTo) {
  const Scratch scratch;
  record(scratch.path("one.jsonl"), "X........");
  const std::vector<std::pair<std::string, std::string>> cases{
      {replaced(scratch.read("one.jsonl"), R"("version":1)", R"("version":2)"), "version 2"},
      {"Dear diary\n", "no turn log"},
      {"{\"name\":\"other\"}\n", "no turn log"},
      {"\x89PNG\r\n\x1A\n", "no turn log"},
      {std::string(2 * kMebibyte, '{'), "limit of 1 MiB"}};
  for (const auto& [text, words] : cases) {
    const std::string path = scratch.write("odd.jsonl", text);
    for (const Finished& run : {run_replay({path}), record(path, "X........")}) {
      EXPECT_EQ(run.status, 2);
      EXPECT_CONTAINS(run.err, words);
    }
    EXPECT_EQ(scratch.read("odd.jsonl"), text);
  }
}

TEST(Log, ATurnWithoutEndIsRefusedAtTheLimit) {
  const Scratch scratch;
  std::string text = hal::record::start_record("plotter").text() + "\n";
  for (std::size_t line = 0; line < hal::record::LogReader::kMostRecords; ++line) text += "{}\n";
  EXPECT_EQ(error_from([&] { return states_in(scratch.write("long.jsonl", text)); }).code(), "turn_too_long");
}

TEST(Log, AFullDiskIsOneWarningAndTheTurnIsPlayed) {
  const Scratch scratch;
  std::vector<std::string> limited =
      ttt_command({"turn", "--board", "XX..O....", "--json", "--record", scratch.path("a.jsonl")});
  limited.insert(limited.begin(), {"/bin/sh", "-c", R"(ulimit -f 6 && exec "$@")", "sh"});
  for (const Finished& run : {record("/dev/full", "XX..O...."), Process(limited).wait()}) {
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(run.object().at("table"), "XXO.O....");
    EXPECT_CONTAINS(run.err, "not recorded");
    EXPECT_EQ(std::ranges::count(run.err, '\n'), 1);
  }
  EXPECT_EQ(states_in(scratch.path("a.jsonl")), "t");
}

TEST(Log, TwoProgramsInOneLogDoNotMixTheirTurnsOrWaitForEachOther) {
  const Scratch scratch;
  const std::string path = scratch.path("turns.jsonl");
  {
    const auto second = std::make_unique<LogWriter>(hal::record::LogLocation{path});
    LogWriter first({path});
    first.write(hal::record::start_record("dominoes"));
    write_short_turn(*second);
    first.write(JsonObject().set("type", "end"));
  }
  EXPECT_EQ(states_in(path), "ww");
}

TEST(LogRetention, StaysWithinItsCapByDeletingOnlyItsOwnOldestFiles) {
  constexpr std::uint64_t kCap = 100'000;
  const Scratch scratch;
  scratch.write("2001-01-01_0001.jsonl", std::string(50'000, ' '));
  scratch.write("2001-01-01_0001-keep.jsonl", "");
  scratch.write("notes.txt", "");
  std::string last;
  for (int turn = 0; turn < 100; ++turn) {
    const hal::record::LogLocation place = hal::record::make_room(scratch.path(), kCap);
    LogWriter log(place);
    const std::string picture = log.attach(std::to_string(turn) + std::string(4000, ' '), ".png");
    write_short_turn(log);
    last = place.path;
    ASSERT_TRUE(exists(scratch.path(picture)));
    std::uint64_t used = 0;
    for (const auto& file : fs::directory_iterator(scratch.path())) used += file.file_size();
    ASSERT_LE(used, kCap);
    ASSERT_GE(used, turn < 30 ? 0 : kCap * 3 / 4);
  }
  EXPECT_TRUE(states_in(last).ends_with('w'));
  EXPECT_FALSE(exists(scratch.path("2001-01-01_0001.jsonl")));
  EXPECT_TRUE(exists(scratch.path("2001-01-01_0001-keep.jsonl")));
  EXPECT_TRUE(exists(scratch.path("notes.txt")));

  LogWriter log(hal::record::make_room(scratch.path(), kCap));
  EXPECT_FALSE(exists(scratch.path(log.attach(std::string(kCap, ' '), ".png"))));
}

TEST(LogRetention, ARealRobotIsRecordedByDefaultAndTheSimulatedOneIsNot) {
  const Scratch state;
  const auto turn = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "turn");
    return run_ttt(arguments, "", {"XDG_STATE_HOME=" + state.path()}).status;
  };
  Process brick(ttt_command({"emulate", "uno", "--board", "XXXOO...."}));
  EXPECT_EQ(turn({}), 0);
  EXPECT_EQ(turn({"--device", "uno", "--port", state.path("unplugged"), "--no-record"}), 4);
  EXPECT_FALSE(exists(state.path("ttt/recordings")));

  EXPECT_EQ(turn({"--device", "uno", "--port", brick.first_line()}), 0);
  const JsonLine replayed = run_replay({state.path("ttt/recordings")}).objects().front();
  EXPECT_EQ(replayed.at("board"), "XXXOO....");
  EXPECT_EQ(replayed.at("simulated"), "false");
  EXPECT_EQ(replayed.at("differs"), "false");
}

}  // namespace
}  // namespace ttt::test
