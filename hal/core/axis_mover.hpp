#pragma once

#include "hal/core/move.hpp"
#include "hal/core/timers.hpp"

namespace ttt {
namespace hal {

/// Runs one axis of a move, and traces its switch.
class AxisMover {
 public:
  /// Starts the motor, if the move gives it power, and begins a new trace.
  void start(const AxisMove& move);
  void brake() { phase_ = Phase::kBraked; }

  /// Call this once a millisecond, between moves too.
  void tick(bool contact, uint8_t hold_off_ms);
  /// timers.hpp explains these two.
  uint16_t ms_to_next_act(bool contact) const;
  void skip(uint16_t skipped_ms);

  bool braked() const { return phase_ == Phase::kBraked; }
  /// Returns the power for the motor's terminals in per cent, negative for reverse. 0 is brake.
  int8_t output() const;
  AxisTrace trace() const;

 private:
  enum class Phase : uint8_t { kBraked, kCounting, kRunningOn, kSlow, kPulsing, kResting };

  void enter(Phase phase);
  void watch(bool contact, uint8_t hold_off_ms);
  void count_edge();
  void advance();
  /// Returns how long the present phase lasts at most.
  uint16_t phase_length_ms() const;

  AxisMove move_;
  AxisTrace trace_;
  Phase phase_ = Phase::kBraked;
  uint16_t elapsed_ms_ = 0;
  uint16_t phase_ms_ = 0;  // On the way to an end stop, every edge clears it.
  bool level_ = false;
  uint16_t since_edge_ms_ = UINT16_MAX;
};

}  // namespace hal
}  // namespace ttt
