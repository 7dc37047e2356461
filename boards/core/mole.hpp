#pragma once

#include "boards/core/logic.hpp"

namespace ttt {
namespace boards {
namespace core {

constexpr hal::uno::Identity kMoleFirmware{"mole", 1};

/// A pad's reading is the number of loops that it takes to charge. One that never does reads this.
constexpr uint8_t kMostCounts = 255;

struct MoleOrders {
  Cells player = 0;
  Cells mole = 0;

  /// A new number begins a round, and 0 is none. The mole comes up at `index` after `wait_ms`, for `up_ms`.
  uint8_t round = 0;
  uint8_t index = 0;
  uint16_t wait_ms = 0;
  uint16_t up_ms = 0;

  bool serpentine = false;
  uint8_t brightness = 0;
  /// How far above its rest a pad reads when touched. With 0 it never is.
  uint8_t touch_counts[kCellCount] = {};
  uint16_t rest_us = 0;
  uint16_t strike_us = 0;
};

enum class Phase : uint8_t { kIdle, kHidden, kUp, kHit, kMiss, kWrongPad };

struct MoleStatus {
  uint8_t round = 0;
  Phase phase = Phase::kIdle;
  /// For a hit: from the mole's first light to the touch.
  uint16_t reaction_ms = 0;
  bool restart_pressed = false;
  Cells touched = 0;
  uint8_t counts[kCellCount] = {};
  uint8_t rest_counts[kCellCount] = {};
};

template <typename Io>
void serialize(Io& io, MoleOrders& orders) {
  io(orders.player, orders.mole, orders.round, orders.index, orders.wait_ms, orders.up_ms);
  io(orders.serpentine, orders.brightness, orders.rest_us, orders.strike_us);
  for (uint8_t& counts : orders.touch_counts) io(counts);
  io.require(orders.index < kCellCount && is_pulse(orders.rest_us) && is_pulse(orders.strike_us));
}

template <typename Io>
void serialize(Io& io, MoleStatus& status) {
  io(status.round, status.phase, status.reaction_ms, status.restart_pressed, status.touched);
  for (uint8_t& counts : status.counts) io(counts);
  for (uint8_t& counts : status.rest_counts) io(counts);
}

/// In the order that a WS2812 takes.
struct Pixel {
  uint8_t green;
  uint8_t red;
  uint8_t blue;
};

class Mole final : public Logic<MoleOrders, MoleStatus> {
 public:
  Mole();

  /// The pad to measure for the next tick.
  uint8_t pad() const { return pad_; }
  /// Once a millisecond. Returns whether strip() should be sent to the pixels.
  bool tick(uint8_t counts, bool restart_button);
  /// Nine pixels, in the strip's order.
  const Pixel* strip() const { return strip_; }
  uint16_t hammer_us() const { return strike_left_ms_ > 0 ? orders_.strike_us : orders_.rest_us; }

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
