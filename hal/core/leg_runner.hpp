#pragma once

#include "hal/core/inputs.hpp"
#include "hal/core/leg.hpp"
#include "hal/core/light_meter.hpp"
#include "hal/core/peg_counter.hpp"

namespace ttt {
namespace hal {

/// Runs legs against pins. The Uno's firmware and the simulated device both use it, and it is the reference for what
/// the steps mean.
class LegRunner {
 public:
  void start(const Leg& leg);
  /// Brakes everything and ends the leg, if one is running.
  void abort(LegEnd why);

  /// Call this once a millisecond, between legs too, so that the switches are known when a leg starts.
  void tick(const Inputs& inputs);
  /// timers.hpp explains these two.
  uint16_t ms_to_next_act(const Inputs& inputs) const;
  void skip(const Inputs& inputs, uint16_t skipped_ms);

  bool busy() const { return busy_; }
  bool reads_light() const { return meter_.reads(); }
  /// Returns the power for a motor's terminals in per cent, negative for reverse. 0 is brake.
  int8_t output(Motor motor) const;
  /// The report is complete once the leg is over.
  const LegReport& report() const { return report_; }

 private:
  void advance();
  bool run(const Step& step);
  bool run_travel(const Step& step);
  bool run_in_place(const Step& step);
  bool pliers_free() const;
  bool all_at_rest() const;

  Leg leg_;
  LegReport report_;
  PegCounter axes_[kAxisCount];
  LightMeter meter_;
  bool busy_ = false;
  uint8_t next_ = 0;
  bool begun_ = false;    // The current step has set its motors going.
  bool looking_ = false;  // The meter is working for the current step.
  uint16_t step_ms_ = 0;
  uint16_t leg_ms_ = 0;
  int8_t stroke_ = 0;
  uint16_t pliers_busy_ms_ = 0;  // It covers a stroke, and after opening the lamp's cooling too.
};

}  // namespace hal
}  // namespace ttt
