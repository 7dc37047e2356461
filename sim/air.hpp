#pragma once

#include "sim/spec.hpp"

namespace ttt::sim {

/// The valve, the pump and the cylinder of pneumatic pliers. The motor throws the valve one way or the other, where it
/// stays, and runs the pump whichever way it turns. Air shuts the jaws, and a rubber band opens them.
class Air {
 public:
  explicit Air(const AirSpec& spec) : spec_(spec) {}

  /// Lets one millisecond pass. `shutting` is the motor's speed as a share of its best, and is negative towards open.
  void tick(double shutting);

  [[nodiscard]] double pressure_bar() const { return pressure_bar_; }
  /// Returns whether the valve lets the cylinder's air out.
  [[nodiscard]] bool venting() const { return valve_ < 0.5; }
  /// Returns how hard the jaws are driven, from -1 towards shut to 1 towards open.
  [[nodiscard]] double opening() const;

  /// Makes the air leak this many times as fast as it should.
  void set_leak(double factor) { leak_factor_ = factor; }
  /// Throws the valve by hand, and fills or empties the cylinder.
  void set_by_hand(bool shut);

 private:
  AirSpec spec_;
  double valve_ = 0;
  double pressure_bar_ = 0;
  double leak_factor_ = 1;
};

}  // namespace ttt::sim
