#pragma once

#include "hal/core/debouncer.hpp"
#include "hal/core/leg.hpp"

namespace ttt {
namespace hal {

/// Drives one axis by counting and timing the edges of its switch. A switch cannot tell direction, so an edge counts
/// the way the motor last drove, and the axis never turns round before it is at rest.
class PegCounter {
 public:
  enum class Failure : uint8_t { kNone, kStalled, kPushed };

  /// Begins a leg, at rest.
  void reset(int8_t slid);
  void aim(int8_t pegs);
  void home(int8_t peg, uint16_t quiet_ms);
  void brake();

  /// Call this once a millisecond, between legs too.
  Failure tick(bool contact, const Tuning& tuning);
  /// timers.hpp explains these two.
  uint16_t ms_to_next_act(bool contact, const Tuning& tuning) const;
  void skip(bool contact, uint16_t skipped_ms);
  /// Starts the motor if there is somewhere to go and it is safe to. `rolling_only` forbids a standing start.
  void start(bool rolling_only, const Tuning& tuning);

  /// Returns 1 while driving away from home, -1 towards it, and 0 while braked.
  int8_t drive() const { return driving_ ? direction_ : int8_t{0}; }
  bool arrived() const { return goal_ == Goal::kNone; }
  bool within_one_edge() const { return arrived() || (driving_ && offset_ >= -1 && offset_ <= 1); }
  bool at_rest(const Tuning& tuning) const { return !driving_ && since_change_ms_ >= tuning.settle_ms; }
  /// Returns whether the switch is pressed exactly if the count says so.
  bool count_fits_switch() const { return switch_.level() == (offset_ % 2 == 0); }
  AxisReport report() const;

 private:
  enum class Goal : uint8_t { kNone, kTravel, kHome };

  void count_edge();
  void time_press();

  Debouncer switch_;
  Goal goal_ = Goal::kNone;
  bool driving_ = false;
  int8_t direction_ = 1;
  int16_t offset_ = 0;     // It counts edges from the peg aimed for to the carriage.
  int16_t start_peg_ = 0;  // It is the offset of the peg that this travel began from.
  uint16_t quiet_ms_ = 0;
  uint16_t since_change_ms_ = UINT16_MAX;  // A start, a braking or an edge while driving clears it.
  uint16_t since_press_ms_ = 0;
  uint8_t lag_ms_ = 0;
  uint8_t homing_edges_ = 0;
  PegTimes times_;
};

}  // namespace hal
}  // namespace ttt
