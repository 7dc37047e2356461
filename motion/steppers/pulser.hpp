#pragma once

#include "motion/steppers/machine.hpp"

namespace ttt::motion::steppers {

/// Sends the pulses for steps, at a length that suits the battery.
class Pulser {
 public:
  explicit Pulser(hal::Device& device) : device_(device) {}

  /// Asks the device for the battery's voltage, which throws `battery_flat` if that is too low.
  void read_battery();
  /// Steps both axes at once, and then does `work`. Throws head::cut_short() if the device does not finish.
  hal::MoveReport send(const Machine& machine, Steps steps, const hal::Move& work = {});

 private:
  hal::Device& device_;
  double stretch_ = 1;
};

}  // namespace ttt::motion::steppers
