#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>

#include "base/descriptor.hpp"
#include "base/json_object.hpp"
#include "base/random.hpp"
#include "exhibition/http/connections.hpp"
#include "exhibition/http/guard.hpp"
#include "exhibition/http/reachable_address.hpp"
#include "tests/serve/served.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace ttt::exhibition {
namespace {

class Server : public testing::Test {
 protected:
  test::Scratch home;
};

std::string last(const Answer& state, const std::string& key) { return parse_fields(state["last"])[key]; }

TEST_F(Server, RunStartsOneTurnAndStopEndsIt) {
  Served served(home, {"--speed", "0.1"});
  EXPECT_EQ(served.ask("POST /api/stop").status, 200);  // With nothing to stop, it must not stop the next turn.
  EXPECT_EQ(served.ask("POST /api/run").status, 202);
  EXPECT_EQ(served.ask("POST /api/run")["code"], "busy");
  EXPECT_EQ(served.ask("POST /api/stop").status, 200);
  const Answer state = served.await(at_rest);
  EXPECT_EQ(last(state, "code"), "stopped");
  EXPECT_EQ(state["turns"], "1");

  EXPECT_EQ(served.ask("POST /api/run").status, 202);
  served.process.signal(SIGTERM);
  EXPECT_EQ(served.process.wait().status, 0);
}

TEST_F(Server, TheKeyboardPlaysAndARefereedTurnReplaysTheSame) {
  const std::string log = home.path("turns.jsonl");
  const Served served(home, {"--speed", "1000", "--record", log}, "1\r\n\r\n");
  served.process.await("moved");
  served.await(at_rest);
  served.ask("POST /api/clear", R"({"board": "XX. ..O ..."})");
  EXPECT_EQ(last(served.run(), "cells"), "[5,6]");

  const test::Finished replay = test::run_ttt({"replay", "--json", log});
  EXPECT_EQ(replay.status, 0) << replay.out;
  EXPECT_EQ(replay.objects().at(1)["code"], "piece_moved");
  EXPECT_EQ(replay.objects().back()["differing"], "0");
}

TEST_F(Server, TurnsAwayOtherSitesAndWhatIsTooLarge) {
  const Served served(home, {});
  EXPECT_EQ(served.ask("POST /api/run", "", "Origin: http://other.example\r\n").status, 403);
  EXPECT_EQ(served.ask("POST /api/run", "", "Origin: http://localhost:1\r\n").status, 403);
  EXPECT_EQ(served.ask("GET /api/state", "", "Origin: null\r\n").status, 403);
  for (const std::string host : {"other.example", "127.0.0.1.other.example", "localhost:1@other.example", "[", ""}) {
    EXPECT_EQ(served.raw("GET / HTTP/1.1\r\nHost: " + host + "\r\n\r\n").status, 403) << host;
  }
  EXPECT_EQ(served.ask("GET /", "", "Origin: http://localhost\r\n").status, 200);

  const std::string large(kMostBodyBytes + 1, ' ');
  EXPECT_EQ(served.ask("POST /api/run", large).status, 413);
  EXPECT_EQ(
      served
          .raw(Served::head("POST /api/run", "Transfer-Encoding: chunked\r\n") + "20001\r\n" + large + "\r\n0\r\n\r\n")
          .status,
      413);
  EXPECT_EQ(served.ask("POST /api/run", "{}", "Content-Encoding: gzip\r\n").status, 415);
  EXPECT_EQ(served.ask("POST /api/run", "", "Padding: " + large + "\r\n").status, 400);
  EXPECT_EQ(served.ask("POST /api/run", std::string(50'000, '['))["code"], "bad_json");
  EXPECT_EQ(served.ask("POST /api/place", R"({"cell": 10})")["code"], "bad_field");
  EXPECT_EQ(served.ask("GET /api/run").status, 404);
  EXPECT_EQ(served.ask("GET /../CMakeLists.txt").status, 404);
  EXPECT_EQ(served.ask("GET /api/state")["turns"], "0");
}

TEST_F(Server, TokensOpenWhatTheyShouldAndNoMore) {
  Served served(home, {"--tokens"});
  const std::string pupil = "Authorization: Bearer " + served.greeting["pupil_token"] + "\r\n";
  const std::string owner = "Authorization: Bearer " + served.greeting["operator_token"] + "\r\n";
  for (const std::string line : {"GET /", "GET /api/state", "GET /api/turns"}) EXPECT_EQ(served.ask(line).status, 200);
  for (const std::string line :
       {"POST /api/run", "POST /api/stop", "POST /api/jog", "POST /api/strategy", "GET /api/camera"}) {
    EXPECT_EQ(served.ask(line).status, 401) << line;
    EXPECT_EQ(served.ask(line, "", "Authorization: Bearer \r\n").status, 401) << line;
    EXPECT_EQ(served.ask(line, "", pupil).status, 403) << line;
  }
  EXPECT_EQ(served.ask("GET /api/workshop/starters").status, 401);
  EXPECT_EQ(served.ask("GET /api/workshop/starters", "", pupil).status, 200);
  EXPECT_EQ(served.ask("POST /api/run", "", owner).status, 202);
}

TEST(Guard, KnowsItsOwnNamesOnANetwork) {
  const Guard guard(Tokens{"first-secret", "second-secret"}, {"Robot.local"});
  const auto admits = [&](const std::string& host) {
    return !guard.check_access({.host = host, .local_address = "192.0.2.7"}, Role::kViewer);
  };
  EXPECT_TRUE(admits("192.0.2.7:8080") && admits("robot.LOCAL:8080") && admits("[::1]:8080"));
  EXPECT_FALSE(admits("192.0.2.8:8080") || admits("robot.local.example"));
  EXPECT_TRUE(is_loopback("127.0.0.2") && is_loopback("::1"));
  EXPECT_FALSE(is_loopback("0.0.0.0") || is_loopback("::") || is_loopback("127.example"));
}

TEST(Address, IsPrintedAsABrowserCanUseIt) {
  EXPECT_EQ(as_reached_from_here(Address::parse("0.0.0.0:80")).url(), "http://127.0.0.1:80/");
  EXPECT_EQ(as_reached_from_here(Address::parse("[::]:80")).url(), "http://[::1]:80/");
  EXPECT_NE(as_reached_by_others(Address::parse("0.0.0.0:80")).host, "0.0.0.0");
  EXPECT_EQ(as_reached_by_others(Address::parse("8080")).url(), "http://127.0.0.1:8080/");
}

TEST_F(Server, TheWorkshopOpensAWindowsFileAndShowsWhatItForgives) {
  const Served served(home, {});
  EXPECT_EQ(served.ask("POST /api/workshop/text", R"({"base64": "em/p"})")["text"], "zoé");
  const std::string draft = R"({"language": "rules", "text": "rules = [“centre”]", "board": "X........"})";
  EXPECT_CONTAINS(served.ask("POST /api/workshop/move", draft)["printed"], "line 1: Curly quotes");
}

TEST_F(Server, ThePageCanNameNoPathAndSupplyNoProgram) {
  home.write("class/mine.toml", "rules = ['side']");
  const std::string outside = home.write("outside.toml", "rules = ['side']");
  const Served served(home, {"--strategies", home.path("class")});
  for (const std::string& name :
       {outside, std::string("../outside.toml"), std::string("exec:true"), "menace:" + outside}) {
    EXPECT_EQ(served.ask("POST /api/strategy", JsonObject().set("name", name).text())["code"], "unknown_strategy");
  }
  for (const std::string line : {"POST /api/strategy", "POST /api/workshop/audit", "POST /api/workshop/move"}) {
    EXPECT_EQ(served.ask(line, R"({"language": "python", "name": "a.py", "text": "pass"})")["code"], "bad_field");
  }
  const std::string as_python =
      R"({"language": "rules", "name": "exec:a.py", "text": "rules = ['centre']", "board": "X........"})";
  EXPECT_EQ(served.ask("POST /api/workshop/move", as_python)["move"], "5");
  EXPECT_EQ(served.ask("POST /api/workshop/audit", R"({"language": "lua", "text": "while true do end"})").status, 422);
  EXPECT_EQ(served.ask("POST /api/strategy", R"({"name": "mine.toml"})")["strategy"], "mine.toml");
}

TEST_F(Server, ViewersAndStalledClientsChangeNothingForTheRobotOrForStop) {
  const test::Scratch other_home;
  const Answer alone = Served(other_home, {"--speed", "50"}).run();

  const Served served(home, {"--speed", "50"});
  const Descriptor events = served.watch();  // The crowd will take every other place for a stream.
  std::vector<Descriptor> crowd;             // None of them ever reads.
  crowd.reserve(kMostStreams + kMostRequests + 20);
  for (std::size_t count = 0; count < kMostStreams + 10; ++count)
    crowd.push_back(served.open(Served::head("GET /api/events")));
  for (std::size_t count = 0; count < kMostRequests + 10; ++count) crowd.push_back(served.open("POST /api/run HTT"));
  EXPECT_EQ(served.ask("POST /api/run").status, 202);
  const Answer watched =
      Served::await(events, [](const Answer& state) { return state["turns"] == "1" && at_rest(state); });
  EXPECT_EQ(watched["table"], alone["table"]);
  EXPECT_NEAR(std::stod(last(watched, "robot_s")), std::stod(last(alone, "robot_s")), 0.2);
  EXPECT_EQ(served.ask("POST /api/stop").status, 200);
}

TEST_F(Server, AKillAtAnyMomentLosesAtMostTheTurnInProgress) {
  constexpr std::array kPhases{"connect", "home", "calibrate", "scan", "choose", "carry", "drop", "park"};
  Random random(5);
  const std::vector<std::string> flags{"--speed", "200", "--no-record"};
  int games = 0;
  for (int kill = 0; kill < 16; ++kill) {
    const Served served(home, flags);
    // The visitor's piece was down before the kill, so Run either finishes that turn or finds it finished.
    const Answer state = served.run();
    ASSERT_TRUE(last(state, "code").empty() || last(state, "code") == "visitors_turn") << state["last"];
    if (last(state, "outcome") != "null") {
      ++games;
      served.ask("POST /api/clear");
    }
    JsonLine score = parse_fields(state["score"]);
    ASSERT_EQ(std::stoi(score["robot"]) + std::stoi(score["visitor"]) + std::stoi(score["draw"]), games);
    served.place_first_free();
    served.ask("POST /api/run");
    // Each phase is a moment for the kill, and so is the rest after the turn.
    const auto moment = static_cast<std::size_t>(random.below(kPhases.size() + 1));
    served.await([&](const Answer& now) {
      if (at_rest(now) || now["turn"] == "null") return true;
      const auto* const phase = std::ranges::find(kPhases, parse_fields(now["turn"])["phase"]);
      return static_cast<std::size_t>(phase - kPhases.begin()) >= moment;
    });
  }  // A Process ends with SIGKILL.
  EXPECT_GE(games, 3);
}

TEST_F(Server, DrivesARealDeviceThroughItsPort) {
  const test::Process brick(test::ttt_command({"emulate", "uno", "--board", "XX..O...."}));
  const Served served(home, {"--device", "uno", "--port", brick.first_line()});
  const Descriptor viewer = served.open(Served::head("GET /api/events"));
  EXPECT_EQ(served.ask("POST /api/place", R"({"cell": 1})").status, 404);
  EXPECT_EQ(served.ask("POST /api/jog", R"({"x": 1})").status, 202);
  EXPECT_EQ(served.await(at_rest)["head_pegs"], "[1,0]");
  std::string news;
  for (char letter = 0; news.find(R"({"x":48)") == std::string::npos && news.size() < kMebibyte;) {
    ASSERT_EQ(::read(viewer.get(), &letter, 1), 1);
    news += letter;
  }
}

TEST_F(Server, RunDoesNotWaitUntilAnRcxHasItsProgram) {
  const test::Process brick(test::ttt_command({"emulate", "rcx"}));
  const Served served(home, {"--device", "rcx", "--port", brick.first_line()});
  served.process.await_open(brick.first_line());  // The download begins then, and takes half a minute.
  const Answer started = served.ask("POST /api/run");
  EXPECT_EQ(started.status, 202);
  EXPECT_EQ(parse_fields(started["link"])["up"], "false");
}

TEST_F(Server, SaysWhatIsWrongWithACall) {
  const Served first(home, {});
  const auto complaint = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(), "serve");
    const test::Finished finished = test::run_ttt(flags, "q\n");
    return finished.status == 2 ? finished.err : "status " + std::to_string(finished.status);
  };
  EXPECT_CONTAINS(complaint({"--listen", "127.0.0.1:" + std::to_string(first.port)}), "another program has that port");
  EXPECT_CONTAINS(complaint({"--listen", "127.0.0.1:99999"}), "Give HOST:PORT");
  EXPECT_CONTAINS(complaint({"--listen", "0", "--strategies", home.path("none")}), "is not a folder");
  EXPECT_CONTAINS(complaint({"--listen", "0", "--texts", home.write("t.json", R"({"new_gmae": "Neu"})")}),
                  "Did you mean new_game?");
}

}  // namespace
}  // namespace ttt::exhibition
