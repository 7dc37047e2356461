#pragma once

#include "hal/core/debouncer.hpp"
#include "hal/core/leg.hpp"

namespace ttt {
namespace hal {

/// Drives one axis by counting and timing the edges of its switch. A switch cannot tell direction, so an edge counts
/// the way the motor last drove, and the axis never turns round before it is at rest.
class PegCounter {
 public:
  enum class Trouble : uint8_t { kNone, kStalled, kPushed };

  /// Begins a leg, at rest.
  void reset(int8_t slid);
  void aim(int8_t pegs);
  void home(int8_t peg, uint16_t quiet_ms);
  void brake();

  /// Once a millisecond, between legs too.
  Trouble tick(bool contact, const Tuning& tuning);
  /// Starts the motor if there is somewhere to go and it is safe to. With `rolling_only`, not from a standstill.
  void start(bool rolling_only, const Tuning& tuning);

  /// 1 away from home, -1 towards it, 0 braked.
  int8_t drive() const { return driving_ ? direction_ : int8_t{0}; }
  bool arrived() const { return task_ == Task::kNone; }
  /// At most one edge is left to go.
  bool nearly_there() const { return arrived() || (driving_ && offset_ >= -1 && offset_ <= 1); }
  bool at_rest(const Tuning& tuning) const { return !driving_ && since_change_ms_ >= tuning.settle_ms; }
  /// Whether the switch is pressed exactly if the count says so.
  bool count_fits_switch() const { return switch_.level() == (offset_ % 2 == 0); }
  AxisReport report() const;

 private:
  enum class Task : uint8_t { kNone, kTravel, kHome };

  void count_edge();
  void time_press();

  Debouncer switch_;
  Task task_ = Task::kNone;
  bool driving_ = false;
  int8_t direction_ = 1;
  int16_t offset_ = 0;   // Edges from the peg aimed for to the carriage.
  int16_t own_peg_ = 0;  // The offset of the peg that this travel began from.
  uint16_t quiet_ms_ = 0;
  uint16_t since_change_ms_ = UINT16_MAX;  // Since the motor started or braked, or met an edge while driving.
  uint16_t since_press_ms_ = 0;
  uint8_t lag_ms_ = 0;
  uint8_t homing_edges_ = 0;
  PegTimes times_;
};

}  // namespace hal
}  // namespace ttt
