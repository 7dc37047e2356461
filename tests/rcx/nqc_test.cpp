// nqc serves as an independent peer: its compiler writes the bytecode, and its link code talks to `ttt emulate rcx`.

#include <gtest/gtest.h>

#include "hal/rcx/frame.hpp"
#include "tests/rcx/rig.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace ttt::test {
namespace {

using namespace hal::rcx;
using sim::rcx::Firmware;

const char* const kNqc = "/usr/bin/nqc";

const char* const kExercise = R"(
int total, picked, signalled, light;
sub twice() { total *= 2; }
task helper() { signalled = 5; Wait(3); signalled |= 8; }
task main() {
  start helper;
  int i;
  for (i = 1; i <= 4; i++) total += i * i;
  repeat (3) twice();
  total = total / 7 - abs(-i) + sign(-i) + total % 7;
  switch (i) { case 5: picked = 1; break; default: picked = 2; }
  if (total < 30) picked += 10;
  if (total > 29) picked += 100;
  repeat (total) picked++;
  picked = (picked ^ 5) + (picked >> 1) + (picked << 2);
  SetSensor(SENSOR_2, SENSOR_TOUCH);
  SetSensor(SENSOR_3, SENSOR_LIGHT);
  OnFwd(OUT_B);
  repeat (2) { until (SENSOR_2 == 0); Wait(2); until (SENSOR_2 == 1); Wait(2); }
  Off(OUT_B);
  light = SensorValueRaw(2);
  ClearTimer(0);
  until (Timer(0) >= 2);
  PlayTone(440, 50);
})";

/// Downloads the tasks and subroutines of an image that nqc wrote.
void download_image(RcxRig& rig, const std::string& text) {
  const hal::Bytes image(text.begin(), text.end());
  ByteView rest = ByteView(image).subspan(12);
  for (int chunks = word_at(image, 6); chunks > 0; --chunks) {
    const auto size = static_cast<std::size_t>(word_at(rest, 2));
    const hal::Bytes code(rest.begin() + 4, rest.begin() + 4 + word_at(rest, 2));
    if (rest[0] == 0) {
      rig.download(rest[1], code);
    } else {
      rig.link.ask({kBeginSubroutine, 0, rest[1], 0, rest[2], 0}, 1);
      rig.link.ask(from_hex(fmt::format("45 00 00 {:x} 00 {} {:x}", size, to_hex(code), checksum(code))), 1);
    }
    rest = rest.subspan(4 + (size + 3) / 4 * 4);
  }
}

TEST(Nqc, ItsProgramsRunRightOnBothFirmwares) {
  SKIP_WITHOUT(kNqc);
  const Scratch scratch;
  const std::string source = scratch.write("exercise.nqc", kExercise);
  for (const auto& [target, firmware] :
       {std::pair("-TRCX", Firmware::kVersion1), {"-TRCX", Firmware::kVersion2}, {"-TRCX2", Firmware::kVersion2}}) {
    ASSERT_EQ(Process({kNqc, target, "-O" + scratch.path("exercise.rcx"), source}).wait().status, 0);
    RcxRig rig({.firmware = firmware});
    download_image(rig, scratch.read("exercise.rcx"));
    rig.brick.press_run();
    rig.wait(3000);
    EXPECT_EQ(rig.variable(0), 240 / 7 - 5 - 1 + 240 % 7);
    EXPECT_EQ(rig.variable(1), (131 ^ 5) + 131 / 2 + 131 * 4);
    EXPECT_EQ(rig.variable(2), 13);
    EXPECT_NEAR(rig.variable(3), 1023 - sim::LightSpec::kUsualRoom, 20);
    EXPECT_NEAR(rig.plant.grip_point().y, 16 + 2 * 32, 10);
    EXPECT_EQ(rig.plant.notes(), std::vector<hal::Note>({{440, 500}}));
  }
}

TEST(Nqc, TalksToTheEmulatorInRealTime) {
  SKIP_WITHOUT(kNqc);
  const Process emulator(ttt_command({"emulate", "rcx"}));
  const std::string port = "-S" + emulator.first_line();
  // nqc's patience is measured on the wall clock, and on a busy machine it may run out.
  const auto nqc = [&](const std::string& action, const std::string& argument, const std::string& verbosity = "-q") {
    Finished finished{.status = 1};
    for (int tries = 0; tries < 5 && finished.status != 0; ++tries) {
      finished = Process({kNqc, "-TRCX", port, verbosity, action, argument}).wait();
    }
    EXPECT_EQ(finished.status, 0) << action << ": " << finished.err;
    return finished.out;
  };
  const Scratch scratch;
  const std::string source = scratch.write(
      "product.nqc", "int product, n, i;\ntask main() { n = 1; for (i = 2; i <= 7; i++) n *= i; product = n; }\n");

  EXPECT_CONTAINS(nqc("-raw", "15010305070b"), "00 03 00 01 00 03 00 09");
  // Without -v, Debian 13's nqc gives a download up within 20 ms, before a reply at 2400 baud could have come.
  nqc("-d", source, "-v");
  EXPECT_CONTAINS(nqc("-raw", "120000"), "00 00");
  nqc("-q", "-run");
  std::string product;
  for (int polls = 0; polls < 10 && !contains(product, "b0 13"); ++polls) product = nqc("-raw", "120000");
  EXPECT_CONTAINS(product, "b0 13");  // 5040
}

}  // namespace
}  // namespace ttt::test
