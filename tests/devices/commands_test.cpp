#include <gtest/gtest.h>

#include <csignal>
#include <list>

#include "controller/config/config.hpp"
#include "hal/link/port.hpp"
#include "hal/uno/kind.hpp"
#include "sim/pseudo_terminal.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace ttt::test {
namespace {

constexpr const char* kMiswired = "[y_axis]\npegs = 10\nreversed = true\n";

TEST(PortFaults, AreReportedByTurn) {
  const Scratch folder;
  const sim::PseudoTerminal taken;
  const std::unique_ptr<hal::Transport> holder = hal::make_port(taken.path(), hal::uno::kind());
  holder->open({});
  const JsonLine codes{{folder.path("absent"), "port_missing"},
                       {folder.write("notes.txt", "precious"), "wrong_device"},
                       {taken.path(), "port_busy"}};
  for (const char* const device : {"rcx", "ev3", "uno"}) {
    for (const auto& [port, code] : codes) {
      const Finished turn = run_ttt({"turn", "--json", "--device", device, "--port", port});
      EXPECT_EQ(turn.status, 4) << device;
      EXPECT_EQ(turn.object()["code"], code) << device;
    }
  }
  EXPECT_EQ(folder.read("notes.txt"), "precious");
}

TEST(Doctor, ExitsWithOneOnlyIfItFindsSomething) {
  const Scratch folder;
  for (const char* const sensor : {"light", "camera"}) {
    const Finished sound = run_ttt({"doctor", "--json", "--seed", "1", "--sensor", sensor});
    EXPECT_EQ(sound.status, 0) << sound.out;
    EXPECT_EQ(sound.objects().front()["check"], "ports");
    EXPECT_EQ(sound.objects().back()["fault"], "0");
  }
  const Finished faulty = run_ttt({"doctor", "--seed", "1", "--plant", folder.write("plant.toml", kMiswired)});
  EXPECT_EQ(faulty.status, 1);
  EXPECT_CONTAINS(faulty.out, "set y_axis.reversed = true");
  EXPECT_CONTAINS(faulty.out, "set y_axis.pegs = 10");
}

TEST(Doctor, ByCameraFindsThatAMiswiredRobotFetchesNothing) {
  const Scratch folder;
  const std::string plant = folder.write("plant.toml", "[x_axis]\nreversed = true\n");
  const std::vector<std::string> call{"doctor", "--seed", "1", "--sensor", "camera", "--plant", plant};
  const Finished alone = run_ttt(call);
  EXPECT_EQ(alone.status, 1);
  EXPECT_CONTAINS(alone.out, "[pliers_failed]");
  EXPECT_CONTAINS(run_ttt(call, "y\nn\ny\n").out, "set x_axis.reversed = true");
}

TEST(Setup, WritesAConfigThatTheDoctorPasses) {
  const Scratch folder;
  const std::string plant = folder.write("plant.toml", kMiswired);
  const std::string out = folder.path("robot.toml");
  const Finished setup = run_ttt({"setup", "--json", "--seed", "1", "--plant", plant, "--out", out},
                                 "Both\r\n\r\nY\r\nn\r\n0 32\r\nq\r\n");
  EXPECT_EQ(setup.status, 0) << setup.out;
  EXPECT_EQ(setup.objects().back()["config"], out);
  EXPECT_EQ(controller::load_config(out).mechanisms.get<motion::pegs::Machine>().layout.neutral,
            (motion::pegs::Station{0, 1}));
  EXPECT_EQ(run_ttt({"doctor", "--seed", "1", "--plant", plant, "--config", out}).status, 0);
}

TEST(Setup, PushesASimulatedHeadWhenThePersonIsAskedTo) {
  const Scratch folder;
  const std::string plant = folder.write("plant.toml", "[plant.x]\nend_stops = false\nreversed = true\n");
  const Finished setup =
      run_ttt({"setup", "--seed", "1", "--plant", plant, "--out", folder.path("robot.toml")}, "y\n256 256\n\n");
  EXPECT_CONTAINS(setup.out, "[unanswered]");
  EXPECT_EQ(setup.out.find("fallen"), std::string::npos) << setup.out;
}

TEST(Setup, NeverOverwritesUnasked) {
  const Scratch folder;
  const std::string out = folder.write("robot.toml", "mine");
  for (const char* const answer : {"", "\n", "n\n", "perhaps\n"}) {
    EXPECT_EQ(run_ttt({"setup", "--out", out}, answer).status, 2);
    EXPECT_EQ(folder.read("robot.toml"), "mine");
  }
  EXPECT_EQ(run_ttt({"setup", "--seed", "1", "--out", out}, "y\n").status, 0);
  EXPECT_CONTAINS(folder.read("robot.toml"), "[x_axis]");
  EXPECT_EQ(run_ttt({"setup", "--seed", "1", "--out", out, "--force"}).status, 0);
}

TEST(Emulate, ActsAsTheVisitorOnWhatIsTyped) {
  Process emulator(ttt_command({"emulate", "uno", "--json", "--board", "O........"}),
                   "5\r\n1\nhello\nx.o/.../...\nRun");
  emulator.await("\"run\"");
  emulator.signal(SIGTERM);
  const Finished finished = emulator.wait();
  EXPECT_EQ(finished.status, 0);
  std::string story;
  for (JsonLine& line : finished.objects()) story += line["event"] + " " + line["table"] + ", ";
  EXPECT_EQ(story, "ready O........, move O...X...., board X.O......, run X.O......, ");
  EXPECT_CONTAINS(finished.err, "Cell 1 is taken");
}

// This one runs in real time, so the three devices share the wait.
TEST(Emulate, ServesAWholeTurnOnEachDeviceAfterAClientThatWasKilled) {
  struct Pair {
    explicit Pair(const std::string& device)
        : emulator(ttt_command({"emulate", device, "--board", "XX./.O./...", "--seed", "3"})),
          turn(ttt_command({"turn", "--json", "--device", device, "--port", emulator.first_line()})) {
      const Process killed(turn);
      emulator.await("A client has opened");
    }
    Process emulator;
    std::vector<std::string> turn;
    std::optional<Process> client;
  };
  std::list<Pair> pairs;
  for (const char* const device : {"rcx", "ev3", "uno"}) {
    Pair& pair = pairs.emplace_back(device);
    pair.client.emplace(pair.turn);
  }
  for (Pair& pair : pairs) {
    const Finished turn = pair.client->wait();
    ASSERT_EQ(turn.status, 0) << pair.turn[4] << ": " << turn.out;
    pair.emulator.signal(SIGTERM);
    EXPECT_CONTAINS(pair.emulator.wait().out, "XXO.O....  The robot dropped a piece in cell 3.") << pair.turn[4];
  }
}

}  // namespace
}  // namespace ttt::test
