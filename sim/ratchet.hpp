#pragma once

#include "base/random.hpp"
#include "sim/spec.hpp"

namespace ttt::sim {

/// A motor throws a pawl against a rubber band. At the end of a whole throw, either way, the pawl turns the belt's
/// wheel by a quarter. The band must bring the pawl back to the middle before it can do so again.
class Ratchet {
 public:
  Ratchet(const AxisSpec& spec, Seed seed);

  /// Lets one millisecond pass, and returns how far the belt ran. `push` is the motor's voltage as a share of a fresh
  /// battery's, and is negative towards home.
  [[nodiscard]] double tick(double push);
  [[nodiscard]] bool at_rest() const { return pawl_ == 0 && owed_mm_ == 0 && !powered_; }

  /// Makes the pawl ride over this share of the teeth that it should catch.
  void set_wear(double share) { wear_ = share; }
  /// Makes the pawl ride over the next few teeth.
  void skip(int steps) { skips_ = steps; }
  void mend() { wear_ = skips_ = 0; }

 private:
  void catch_tooth();

  double step_mm_;
  double throw_ms_;
  double return_ms_;
  Random random_;
  double pawl_ = 0;  // This is 0 in the middle, and 1 or -1 at the end of a throw.
  double ease_ = 1;  // No two throws meet quite the same friction.
  double owed_mm_ = 0;
  bool powered_ = false;
  bool armed_ = true;
  double wear_ = 0;
  int skips_ = 0;
};

}  // namespace ttt::sim
