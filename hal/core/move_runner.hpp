#pragma once

#include "hal/core/axis_mover.hpp"
#include "hal/core/inputs.hpp"
#include "hal/core/light_meter.hpp"
#include "hal/core/move.hpp"

namespace ttt {
namespace hal {

/// Runs moves against pins. The Uno's firmware and the simulated device both use it, and it is the reference for what
/// a move means.
class MoveRunner {
 public:
  /// The motors start with the next tick, from which all times count.
  void start(const Move& move);
  /// Brakes everything and ends the move, if one is running.
  void abort(LegEnd why);

  /// Call this once a millisecond, between moves too, so that the switches are known when a move starts.
  void tick(const Inputs& inputs);
  /// timers.hpp explains these two.
  uint16_t ms_to_next_act(const Inputs& inputs) const;
  void skip(uint16_t skipped_ms);

  bool busy() const { return phase_ != Phase::kIdle; }
  bool reads_light() const { return meter_.reads(); }
  /// Returns the power for a motor's terminals in per cent, negative for reverse. 0 is brake.
  int8_t output(Motor motor) const;
  /// The report is complete once the move is over.
  const MoveReport& report() const { return report_; }

 private:
  enum class Phase : uint8_t { kIdle, kStarting, kTravelling, kSettling, kStroking, kLooking };

  void enter(Phase phase);
  void advance();
  void begin_work();
  void look(uint16_t light);

  Move move_;
  MoveReport report_;
  AxisMover axes_[kAxisCount];
  LightMeter meter_;
  Phase phase_ = Phase::kIdle;
  uint16_t move_ms_ = 0;
  uint16_t phase_ms_ = 0;
};

}  // namespace hal
}  // namespace ttt
