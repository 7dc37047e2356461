#pragma once

#include <array>
#include <cstddef>

namespace ttt::sim::ev3 {

/// A motor's encoder, with the speed that the firmware works out from its pulses. That speed is a mean over more pulses
/// the faster the motor turns, so at top speed it lags by about 30 ms.
class Encoder {
 public:
  explicit Encoder(bool medium_motor) : medium_motor_(medium_motor) {}

  /// Lets one millisecond pass, in which the shaft has turned by `turned_degrees`.
  void tick(double turned_degrees);

  /// There is one count for each degree.
  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] int speed_percent() const { return speed_percent_; }

 private:
  void pulse(int direction, double at_ms);
  /// Returns the mean speed over the last `pulses`, in per cent and without a sign.
  [[nodiscard]] double mean_percent(std::size_t pulses) const;

  bool medium_motor_;
  double now_ms_ = 0;
  double angle_degrees_ = 0;
  int count_ = 0;
  int direction_ = 0;
  int speed_percent_ = 0;
  /// The times of the latest pulses, in a ring, and how many have come since the motor last stopped or turned round.
  std::array<double, 128> pulse_ms_{};
  std::size_t pulses_ = 0;
};

}  // namespace ttt::sim::ev3
