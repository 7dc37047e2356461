#include <fcntl.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <sys/stat.h>

#include <csignal>
#include <filesystem>

#include "base/files.hpp"
#include "exhibition/day_book.hpp"
#include "tests/serve/served.hpp"

namespace ttt::exhibition {
namespace {

/// Each run adds a line to a named pipe, so that the test can wait for it.
class HealthPipe {
 public:
  explicit HealthPipe(const test::Scratch& home) : path_(home.path("alarms")) {
    EXPECT_EQ(::mkfifo(path_.c_str(), 0600), 0);
    pipe_ = Descriptor(::open(path_.c_str(), O_RDWR | O_CLOEXEC));
  }

  [[nodiscard]] std::string config() const {
    return "[exhibition]\nhealth_command = '''printf '%s|%s|%s\\n' \"$TTT_HEALTH\" \"$TTT_CODE\" \"$TTT_MESSAGE\" > " +
           path_ + "'''\n";
  }

  [[nodiscard]] std::string next() const {
    pollfd waiting{pipe_.get(), POLLIN, 0};
    return ::poll(&waiting, 1, 60'000) == 1 ? test::receive_bytes(pipe_, "\n") : "nothing came";
  }

 private:
  std::string path_;
  Descriptor pipe_;
};

class Day : public testing::Test {
 protected:
  void copy_sample(const std::string& sample, const std::string& name) const {
    home.write(name, read_file(test::source_path("tests/samples/" + sample), "sample", kMebibyte));
  }
  [[nodiscard]] test::Finished stats(std::vector<std::string> flags = {"--json"}) const {
    flags.insert(flags.begin(), {"stats", "--state", home.path("ttt")});
    return test::run_ttt(flags);
  }

  test::Scratch home;
};

TEST_F(Day, HealthAndItsCommandFollowAFaultAndItsMending) {
  const HealthPipe alarms(home);
  const Served served(home, {"--speed", "1000", "--config", home.write("robot.toml", alarms.config())});
  EXPECT_EQ(served.ask("GET /api/health").status, 200);
  served.ask("POST /api/fault", R"({"name": "link-drop"})");
  served.run();
  const Answer health = served.ask("GET /api/health");
  EXPECT_EQ(health.status, 503);
  EXPECT_EQ(health["code"], "link_lost");
  EXPECT_EQ(alarms.next(), "trouble|link_lost|" + health["message"] + "\n");
  served.ask("POST /api/mend");
  EXPECT_EQ(served.ask("GET /api/health").status, 200);
  EXPECT_EQ(alarms.next(), "ok||\n");
}

TEST_F(Day, EveryTableReportsAMissingPortAndItsNameStaysText) {
  const std::string port = home.path("it's $(echo no) `echo no`; \"port\"");
  for (const std::string table : {"plotter", "tiles", "ovid", "mole"}) {
    SCOPED_TRACE(table);
    const test::Scratch own;
    const HealthPipe alarms(own);
    const std::string config = own.write("table.toml", "table = '" + table + "'\n" + alarms.config());
    const Served served(own, {"--config", config, "--device", "uno", "--port", port});
    const std::string alarm = alarms.next();
    const Answer health = served.ask("GET /api/health");
    EXPECT_EQ(health.status, 503);
    EXPECT_EQ(alarm, "trouble|" + health["code"] + "|" + health["message"] + "\n");
    EXPECT_CONTAINS(alarm, port);
  }
}

TEST_F(Day, ACablePulledAtRestIsOneFaultAndNoRestartCallsItMended) {
  for (const std::string table : {"plotter", "tiles"}) {
    SCOPED_TRACE(table);
    const test::Scratch own;
    const HealthPipe alarms(own);
    const std::string port = own.path("port");
    const std::string config = own.write("table.toml", "table = '" + table + "'\n" + alarms.config());
    std::optional<test::Process> device;
    const auto plug_in = [&] {
      device.emplace(test::ttt_command({"emulate", table == "plotter" ? "uno" : table}));
      std::filesystem::create_symlink(device->first_line(), port);
    };
    const auto says = [](const std::string& words) {
      return [words](const Answer& state) { return test::contains(state["health"], words); };
    };
    const std::vector<std::string> flags{"--config", config, "--device", "uno", "--port", port};
    const auto pull_out = [&] {
      std::filesystem::remove(port);
      device.reset();
    };
    plug_in();
    {
      Served served(own, flags);
      served.await(says("true"));
      pull_out();
      EXPECT_CONTAINS(alarms.next(), "trouble|link_lost|");
      EXPECT_CONTAINS(alarms.next(), "trouble|port_missing|");
      served.process.signal(SIGTERM);
      EXPECT_EQ(served.process.wait().status, 0);
    }
    const Served again(own, flags);
    again.await(says("port_missing"));
    plug_in();
    EXPECT_EQ(alarms.next(), "ok||\n");
    again.await(says("true"));
    EXPECT_THAT(again.ask("GET /api/stats.csv").body, testing::ContainsRegex("fault:link_lost\n.*,0,1,1\n"));
    pull_out();
    EXPECT_CONTAINS(alarms.next(), "trouble|link_lost|");
  }
}

TEST_F(Day, ACommandThatFailsIsAWarning) {
  const std::string config = home.write("robot.toml", "[exhibition]\nhealth_command = 'echo no line >&2; exit 7'");
  const Served served(home, {"--config", config, "--device", "uno", "--port", home.path("none")});
  served.process.await("The health command ended with status 7 after printing \"no line\"");
  EXPECT_EQ(served.ask("GET /api/state").status, 200);
}

TEST_F(Day, TheCheckOfARealRobotMovesNothingUntilTheOperatorAnswers) {
  const test::Process brick(test::ttt_command({"emulate", "uno"}));
  const Served served(home, {"--device", "uno", "--port", brick.first_line()});
  const auto check = [](const Answer& state, const std::string& key) { return parse_fields(state["check"])[key]; };
  EXPECT_EQ(served.ask("POST /api/check").status, 202);
  const Answer asking = served.await([&](const Answer& state) { return check(state, "question") != "null"; });
  EXPECT_CONTAINS(check(asking, "advice"), "keep hands off");
  EXPECT_FALSE(test::contains(check(asking, "findings"), "\"link\""));
  EXPECT_EQ(served.ask("POST /api/run")["code"], "busy");
  EXPECT_EQ(served.ask("POST /api/check/answer", R"({"question": 2, "answer": ""})")["code"], "stale_question");
  EXPECT_EQ(served.ask("POST /api/check/answer", R"({"question": 1, "answer": ""})").status, 200);
  served.await([&](const Answer& state) { return test::contains(check(state, "findings"), "\"link\""); });
  served.ask("POST /api/stop");
  EXPECT_EQ(check(served.await(at_rest), "status"), "stopped");
}

TEST_F(Day, TheCheckOfARealRobotEndsUnmovedIfTheOperatorSaysNo) {
  const Served served(home, {"--device", "uno", "--port", home.path("none")});
  served.ask("POST /api/check");
  served.await([](const Answer& state) { return parse_fields(state["check"])["question"] != "null"; });
  served.ask("POST /api/check/answer", R"({"question": 1, "answer": "No"})");
  EXPECT_EQ(parse_fields(served.await(at_rest)["check"])["status"], "stopped");
}

TEST_F(Day, LinesCarryTheTime) {
  test::Process plain(test::ttt_command({"serve", "--listen", "0", "--speed", "1000"}), "?\n1\n\n");
  plain.await("centre");
  plain.signal(SIGTERM);
  const test::Finished finished = plain.wait();
  const std::string time = "[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9]{2}:[0-9]{2}:[0-9]{2} ";
  EXPECT_THAT(finished.out, testing::ContainsRegex("\n" + time + "[^\n]*centre"));
  EXPECT_THAT(finished.err, testing::ContainsRegex("^" + time + "ttt: warning"));
}

TEST_F(Day, ALimitOnFileSizesIsAWarning) {
  // The output goes through pipes, which the limit does not touch.
  const std::string script = R"((ulimit -f 0; exec "$0" serve --listen 0 --speed 1000) 2>&1 | cat)";
  test::Process shell({"/bin/sh", "-c", "(echo 1; echo; echo q) | " + script, test::ttt_command({}).front()});
  const std::string said = shell.wait().out;
  EXPECT_CONTAINS(said, "The score is not being saved");
  EXPECT_CONTAINS(said, "File too large");
  EXPECT_CONTAINS(said, "Started");
}

TEST_F(Day, AScoreOfTheFirstReleaseIsKeptAsItsDay) {
  copy_sample("exhibition-v1.json", "ttt/exhibition-sim.json");
  for (const bool after_serving : {false, true}) {
    if (after_serving) {
      EXPECT_EQ(Served(home, {}).ask("GET /api/state")["table"], "X...O....");
      EXPECT_TRUE(test::exists(home.path("ttt/exhibition-sim.days/2026-03-14.json")));
    }
    test::JsonLine day = stats().object();
    EXPECT_EQ(day["day"] + " " + day["robot"] + " " + day["visitor"] + " " + day["draw"], "2026-03-14 12 3 7");
  }
}

TEST_F(Day, TheSampleOfADayOpensWhole) {
  copy_sample("day-v1.json", "ttt/exhibition-rcx.days/2026-03-14.json");
  EXPECT_EQ(stats({}).out,
            "2026-03-14: 9 games (robot 3, visitors 1, drawn 2), 4 abandoned\n"
            "  Against =easy: robot 0, visitors 1, drawn 0\n"
            "  Against flat: robot 3, visitors 0, drawn 2\n"
            "  Between two people: X 2, O 0, drawn 1\n"
            "  Refusals: 5 two_pieces\n"
            "  Faults: 1 link_lost\n"
            "  Busiest hour: from 14:00, with 7\n");
  EXPECT_EQ(stats({"--csv"}).out,
            "day,games,robot,visitor,draw,two_people_x,two_people_o,two_people_draw,abandoned,refusals,faults,"
            "fault:link_lost,hour:10,hour:14,level:=easy:draw,level:=easy:robot,level:=easy:visitor,level:flat:draw,"
            "level:flat:robot,level:flat:visitor,refusal:two_pieces\n"
            "2026-03-14,9,3,1,2,2,0,1,4,5,1,1,2,7,0,0,1,2,3,0,5\n");
}

TEST_F(Day, StatsPassesOverADamagedDayAndNamesWhatIsWrongWithACall) {
  EXPECT_EQ(stats().status, 2);
  copy_sample("day-v1.json", "ttt/exhibition-rcx.days/2026-03-14.json");
  home.write("ttt/exhibition-rcx.days/2026-03-15.json", R"({"version": 1, "da)");
  home.write("ttt/exhibition-rcx.days/2026-03-16.json", R"({"version": 2})");
  const test::Finished finished = stats();
  EXPECT_EQ(finished.object()["games"], "9");
  EXPECT_CONTAINS(finished.err, "2026-03-15.json are left out");
  EXPECT_CONTAINS(finished.err, "newer version");
  EXPECT_CONTAINS(stats({"--exhibit", "ev3"}).err, "It has rcx");
}

TEST_F(Day, ADayThatComesAgainGoesOnFromItsFigures) {
  DayBook book(home.path("exhibition-sim.json"));
  for (const char* day : {"2026-03-14", "1970-01-01", "2026-03-14"}) {
    book.turn_to(day);
    book.change_today([](DayFigures& today) { today.count(game::Outcome::kDraw, "flat", 9); });
  }
  EXPECT_EQ(book.today().games(), 2);
  EXPECT_EQ(book.days().size(), 2);
}

TEST_F(Day, AFaultOfARealRobotOutlivesARestart) {
  copy_sample("exhibition-v1-fault.json", "ttt/exhibition-uno.json");
  const test::Process brick(test::ttt_command({"emulate", "uno"}));
  for (int start = 0; start < 2; ++start) {
    const Served served(home, {"--device", "uno", "--port", brick.first_line()});
    served.await([](const Answer& state) { return parse_fields(state["link"])["up"] == "true"; });
    EXPECT_EQ(served.ask("GET /api/health")["code"], "drop_failed");
  }
}

TEST_F(Day, NoControlCharacterOfAStrategyReachesTheTerminal) {
  const std::string lua = R"(function choose(b) print("\u{9b}1m") return empty_cells(b)[1], "a\u{9b}2J\u{202e}b" end)";
  const std::string strategy = home.write("odd\u009b.lua", lua);
  for (const std::vector<std::string>& call : {std::vector<std::string>{"move", "X........", "--strategy", strategy},
                                               {"move", "X........", "--strategy", strategy, "--json"},
                                               {"turn", "--strategy", strategy},
                                               {"audit", strategy},
                                               {"move", "X........", "--strategy", strategy + ".lua"}}) {
    const test::Finished finished = test::run_ttt(call);
    const std::string shown = finished.out + finished.err;
    EXPECT_NE(shown, "");
    EXPECT_FALSE(test::contains(shown, "\u009b") || test::contains(shown, "\xE2\x80\xAE")) << shown;
  }
}

}  // namespace
}  // namespace ttt::exhibition
