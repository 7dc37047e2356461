#pragma once

#include "boards/grid/logic.hpp"

namespace ttt {
namespace boards {
namespace core {

constexpr hal::uno::Identity kMoleFirmware{"mole", 1};

/// A pad's reading is the number of loops that it takes to charge. One that never does reads this.
constexpr uint8_t kMostCounts = 255;

struct MoleCommand {
  Cells player = 0;
  Cells mole = 0;

  /// A new number begins a round, and 0 means no round. The mole comes up at `index` after `wait_ms`, for `up_ms`.
  uint8_t round = 0;
  uint8_t index = 0;
  uint16_t wait_ms = 0;
  uint16_t up_ms = 0;

  bool serpentine = false;
  uint8_t brightness = 0;
  /// A pad counts as touched when it reads this far above its resting level. With 0 it never does.
  uint8_t touch_counts[kCellCount] = {};
  uint16_t rest_us = 0;
  uint16_t strike_us = 0;
};

enum class Phase : uint8_t { kIdle, kHidden, kUp, kHit, kMiss, kWrongPad };

struct MoleStatus {
  uint8_t round = 0;
  Phase phase = Phase::kIdle;
  /// After a hit, this is the time from the mole's first light to the touch.
  uint16_t reaction_ms = 0;
  bool restart_pressed = false;
  Cells touched = 0;
  uint8_t counts[kCellCount] = {};
  uint8_t rest_counts[kCellCount] = {};
};

template <typename Io>
void serialize(Io& io, MoleCommand& command) {
  io(command.player, command.mole, command.round, command.index, command.wait_ms, command.up_ms);
  io(command.serpentine, command.brightness, command.rest_us, command.strike_us);
  for (uint8_t& counts : command.touch_counts) io(counts);
  io.require(command.index < kCellCount && is_pulse(command.rest_us) && is_pulse(command.strike_us));
}

template <typename Io>
void serialize(Io& io, MoleStatus& status) {
  io(status.round, status.phase, status.reaction_ms, status.restart_pressed, status.touched);
  for (uint8_t& counts : status.counts) io(counts);
  for (uint8_t& counts : status.rest_counts) io(counts);
}

/// The colours are in the order that a WS2812 takes.
struct Pixel {
  uint8_t green;
  uint8_t red;
  uint8_t blue;
};

class Mole final : public Logic<MoleCommand, MoleStatus> {
 public:
  Mole();

  /// Returns the pad to measure for the next tick.
  uint8_t pad() const { return pad_; }
  /// Call this once a millisecond. Returns whether strip() should be sent to the pixels.
  bool tick(uint8_t counts, bool restart_button);
  /// Returns the nine pixels, in the strip's order.
  const Pixel* strip() const { return strip_; }
  uint16_t hammer_us() const { return strike_left_ms_ > 0 ? command_.strike_us : command_.rest_us; }

 private:
  void forget_presses() override { status_.restart_pressed = false; }
  /// Returns the pad if it has just been touched.
  Cells read_pad(uint8_t counts);
  void run_round(Cells fresh);
  void judge(Cells fresh);
  void enter(Phase phase);
  void paint();

  hal::Debouncer pads_[kCellCount];
  hal::Debouncer restart_;
  uint8_t pad_ = 0;
  uint8_t scans_ = 0;
  uint16_t now_ms_ = 0;
  uint16_t phase_ms_ = 0;
  uint8_t confirm_left_ms_ = 0;
  uint8_t strike_left_ms_ = 0;
  Pixel strip_[kCellCount] = {};
};

}  // namespace core
}  // namespace boards
}  // namespace ttt
