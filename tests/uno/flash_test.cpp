#include <gtest/gtest.h>

#include <filesystem>
#include <future>

#include "hal/uno/driver.hpp"
#include "sim/brick_server.hpp"
#include "sim/uno/board.hpp"
#include "sim/world.hpp"
#include "tests/support/avr/chip.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace ttt::test {
namespace {

namespace fs = std::filesystem;

/// Stands in for avrdude, and prints its arguments one a line. Returns the PATH that finds it.
std::string fake_avrdude(const Scratch& scratch, int status) {
  const std::string script = "#!/bin/sh\nprintf '%s\\n' \"$@\"\nexit " + std::to_string(status) + "\n";
  fs::permissions(scratch.write("tools/avrdude", script), fs::perms::owner_all);
  return "PATH=" + scratch.path("tools");
}

/// This is a blank board whose time stands still while avrdude is quiet, so that a busy machine cannot make the
/// bootloader give up waiting.
class PausingChip : public Chip {
 public:
  PausingChip() : Chip("") {
    Chip::port_opened();
    for (int blinking_ms = 0; blinking_ms < 500; ++blinking_ms) Chip::tick();
  }

  void tick() override {
    if (!pauses || ++quiet_ms_ < 50) Chip::tick();
  }
  void receive(std::uint8_t byte) override {
    quiet_ms_ = 0;
    Chip::receive(byte);
  }
  void port_opened() override {
    if (!pauses) Chip::port_opened();
  }

  bool pauses = true;

 private:
  int quiet_ms_ = 0;
};

TEST(Flash, TheRealAvrdudePutsWorkingFirmwareOnABoardThroughOptiboot) {
  PausingChip chip;
  hal::RealClock clock;
  sim::BrickServer server(sim::uno::kWire, chip, Seed{1}, clock, [] {});
  auto flashing = std::async(std::launch::async, [&] { return run_ttt({"flash", "--port", server.path(), "--json"}); });
  while (flashing.wait_for(std::chrono::seconds(0)) != std::future_status::ready) server.serve_a_moment();
  const Finished flashed = flashing.get();
  ASSERT_EQ(flashed.status, 0) << flashed.err;
  EXPECT_EQ(flashed.object().at("firmware"), "plotter");

  chip.pauses = false;
  sim::World world{sim::PlantSpec(), Seed{1}};
  sim::Wire wire(sim::uno::kWire, chip, world, Seed{1});
  world.every_tick([&] { wire.tick(); });
  chip.set_analogue(kA4, 3000);
  const StopFlag stop;
  EXPECT_NEAR(*hal::uno::Driver(wire, world, stop).connect().battery_volts, 9, 0.05);
}

TEST(Flash, AnInstalledProgramFindsFirmwareByNameAndUsesNoShell) {
  const Scratch scratch;
  const std::string home = "it's $here; really";
  const std::string hex = scratch.write(home + "/share/ttt/firmware/mole.hex", "");
  fs::create_directories(scratch.path(home + "/bin"));
  fs::copy_file(build_path("ttt"), scratch.path(home + "/bin/ttt"));
  const sim::PseudoTerminal port;
  const Finished run =
      Process({scratch.path(home + "/bin/ttt"), "flash", "Mole", "--port", port.path()}, "", {fake_avrdude(scratch, 0)})
          .wait();
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_CONTAINS(run.err, "\nflash:w:" + fs::canonical(hex).string() + ":i\n");
  EXPECT_CONTAINS(run.err, "\n-P\n" + port.path() + "\n");
}

TEST(Flash, SaysWhatIsWrong) {
  const Scratch scratch;
  const sim::PseudoTerminal port;
  const std::string failing = fake_avrdude(scratch, 1);
  const auto expect = [](const Finished& run, int status, const std::string& words) {
    EXPECT_EQ(run.status, status) << run.err;
    EXPECT_CONTAINS(run.err, words);
    EXPECT_EQ(run.out, "");
  };
  expect(run_ttt({"flash", "ploter", "--port", port.path()}, "", {failing}), 2, "plotter");
  expect(run_ttt({"flash"}, "", {failing}), 2, "--port");
  expect(run_ttt({"flash", "--port", scratch.path("absent")}, "", {failing}), 4, "There is no port");
  expect(run_ttt({"flash", "--port", scratch.write("notes", "")}, "", {failing}), 4, "ordinary file");
  expect(run_ttt({"flash", "--port", port.path()}, "", {failing}), 4, "avrdude could not");
  expect(run_ttt({"flash", "--port", port.path()}, "", {"PATH=" + scratch.path()}), 4, "apt install avrdude");
}

}  // namespace
}  // namespace ttt::test
