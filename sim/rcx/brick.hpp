#pragma once

#include <memory>

#include "sim/brick.hpp"
#include "sim/rcx/interpreter.hpp"
#include "sim/rcx/receiver.hpp"
#include "sim/wire.hpp"

namespace ttt::sim::rcx {

constexpr double kTurnaroundMs = 5;
constexpr WireSpec kSerialTower{.byte_ms = hal::rcx::kByteMs, .return_ms = kTurnaroundMs, .echo = true};
constexpr WireSpec kUsbTower{.kind = hal::Transport::Kind::kUsbTower,
                             .hold_ms = hal::rcx::kUsbHoldMs,
                             .byte_ms = hal::rcx::kByteMs,
                             .return_ms = kTurnaroundMs};

/// Emulates a LEGO RCX, and runs whatever bytecode it is sent.
class Rcx : public Brick {
 public:
  Rcx(Plant& plant, const BrickSpec& spec, Seed seed);

  void tick() override;
  void receive(std::uint8_t byte) override;
  void port_opened() override {}
  void restart() override;
  void press_run() override;

  /// Somebody presses the Prgm button.
  void press_program();
  /// Replaces the firmware, and with it every program and variable. Taking the batteries out leaves kNone.
  void load_firmware(Firmware firmware);

 private:
  struct Download {
    hal::Bytes* code;
    std::size_t filled = 0;
    int next_block = 1;
  };

  /// These return the reply's data, or nothing for silence.
  [[nodiscard]] std::optional<hal::Bytes> answer(ByteView request);
  [[nodiscard]] std::optional<hal::Bytes> answer_in_firmware(ByteView request);
  [[nodiscard]] std::optional<hal::Bytes> transfer(ByteView request);
  [[nodiscard]] hal::Bytes begin_download(std::span<hal::Bytes> places, ByteView request);
  [[nodiscard]] hal::Bytes erase(std::span<hal::Bytes> places, std::optional<std::size_t> only = std::nullopt);
  void send_messages();
  void watch_power();
  void lose_power();

  BrickSpec spec_;
  Seed seed_;
  Ports ports_;
  std::optional<Interpreter> interpreter_;  // It is empty without firmware.
  Receiver receiver_;
  std::optional<std::uint8_t> last_opcode_;
  hal::Bytes last_reply_;
  std::optional<Download> download_;
  double battery_mv_;  // It is smoothed, so that a motor's start does not count.
  int low_battery_ms_ = 0;
  int idle_ms_ = 0;  // A request or a button clears it.
  bool on_ = true;
};

template <Firmware kFirmware>
std::unique_ptr<Brick> make_brick(Plant& plant, Seed seed) {
  return std::make_unique<Rcx>(plant, BrickSpec{.firmware = kFirmware}, seed);
}

}  // namespace ttt::sim::rcx
