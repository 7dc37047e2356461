// These tests run a few instructions to show that the harness keeps the rules that it adds to libsimavr.

#include "tests/support/avr/chip.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <utility>
#include <vector>

#include "tests/support/paths.hpp"

namespace ttt::test {
namespace {

enum Register : int {
  kDdrb = 0x24,
  kPortb = 0x25,
  kTccr1a = 0x80,
  kTccr1b,
  kIcr1 = 0x86,
  kOcr1a = 0x88,
  kUcsr0b = 0xC1
};
using Writes = std::vector<std::pair<int, int>>;

/// Returns the .hex of a program that makes the writes, and then repeats the last one for ever with interrupts off.
/// The instructions in `words` come first.
std::string hex_of(const Writes& writes, std::vector<int> words = {}) {
  for (const auto& [address, value] : writes) {
    words.insert(words.end(), {0xE000 | (value & 0xF0) << 4 | (value & 0x0F), 0x9300, address});  // ldi r16; sts
  }
  words.push_back(0xCFFD);  // rjmp to the last sts
  std::string data;
  std::size_t sum = 2 * words.size();
  for (const int word : words) {
    data += fmt::format("{:02X}{:02X}", word & 0xFF, word >> 8);
    sum += static_cast<std::size_t>((word & 0xFF) + (word >> 8));
  }
  return fmt::format(":{:02X}000000{}{:02X}\n:00000001FF\n", 2 * words.size(), data, -sum & 0xFF);
}

TEST(Chip, IgnoresAWriteToIcr1UnlessTimer1CountsUpToIt) {
  const Scratch scratch;
  for (int mode = 0; mode < 16; ++mode) {
    Chip chip(scratch.write("icr.hex", hex_of({{kTccr1a, mode % 4}, {kTccr1b, mode / 4 * 8}, {kIcr1, 42}})));
    chip.tick();
    EXPECT_EQ(chip.data(kIcr1), mode == 8 || mode == 10 || mode == 12 || mode == 14 ? 42 : 0) << mode;
  }
}

TEST(Chip, SkipsOnlyOneWordOverAnAdiwOrSbiw) {
  const Scratch scratch;
  constexpr int kClearR25 = 0xE090;
  constexpr int kSkipIfR25IsPositive = 0xFD97;
  constexpr int kSetR17To42 = 0xE21A;
  for (const int skipped : {0x9601, 0x960C, 0x960F, 0x970F}) {
    Chip chip(
        scratch.write("skip.hex", hex_of({{kPortb, 0}}, {kClearR25, kSkipIfR25IsPositive, skipped, kSetR17To42})));
    chip.tick();
    EXPECT_EQ(chip.data(17), 42) << skipped;
  }
}

TEST(Chip, GivesD9ToTimer1OnlyWhileItIsConnectedAndAnOutput) {
  const Scratch scratch;
  // The timer makes a pulse of 50 us every 100 us, while the program keeps clearing port B.
  const auto pulses_us = [&](int direction, int connection) {
    const Writes writes{{kDdrb, direction}, {kTccr1a, connection | 2}, {kTccr1b, 0x18}, {kIcr1, 199},
                        {kOcr1a, 99},       {kTccr1b, 0x1A},           {kPortb, 0}};
    Chip chip(scratch.write("pwm.hex", hex_of(writes)));
    std::vector<double> widths;
    chip.watch(9, [&, rose_us = 0.0](bool high) mutable {
      if (high) rose_us = chip.microseconds();
      if (!high) widths.push_back(chip.microseconds() - rose_us);
    });
    chip.tick();
    return widths;
  };
  const std::vector<double> widths = pulses_us(2, 0x80);
  EXPECT_GE(widths.size(), 8U);
  for (const double width_us : widths) EXPECT_NEAR(width_us, 50, 1);
  EXPECT_TRUE(pulses_us(0, 0x80).empty());
  EXPECT_TRUE(pulses_us(2, 0).empty());
}

TEST(Chip, KeepsOnlyTwoReceivedBytesWhileInterruptsAreOff) {
  const Scratch scratch;
  Chip chip(scratch.write("deaf.hex", hex_of({{kUcsr0b, 0x90}, {kPortb, 0}})));
  chip.tick();
  for (std::uint8_t byte = 0; byte < 10; ++byte) chip.receive(byte);
  chip.tick();
  EXPECT_EQ(chip.overruns(), 8);
}

}  // namespace
}  // namespace ttt::test
