#include "sim/ev3/encoder.hpp"

#include <algorithm>
#include <cmath>

namespace ttt::sim::ev3 {
namespace {

/// The firmware calls these speeds 100%.
constexpr double kLargeDegreesPerMs = 1.0;
constexpr double kMediumDegreesPerMs = 1.6;
/// These many pulses are averaged up to 40, 60 and 80% of that speed, and above.
constexpr std::array<std::size_t, 4> kLargeAveraged{4, 16, 32, 64};
constexpr std::array<std::size_t, 4> kMediumAveraged{2, 4, 8, 16};
/// A motor that gives no pulse for this long is at rest.
constexpr double kRestMs = 100;

}  // namespace

void Encoder::tick(double turned_degrees) {
  ++now_ms_;
  if (turned_degrees == 0 && direction_ == 0) return;
  angle_degrees_ += turned_degrees;
  while (std::abs(angle_degrees_ - count_) > 0.5) {
    const int direction = angle_degrees_ > count_ ? 1 : -1;
    pulse(direction, now_ms_ - (angle_degrees_ - count_ - 0.5 * direction) / turned_degrees);
  }
  if (now_ms_ - pulse_ms_[pulses_ % pulse_ms_.size()] > kRestMs) speed_percent_ = direction_ = 0;
}

void Encoder::pulse(int direction, double at_ms) {
  count_ += direction;
  pulses_ = direction == direction_ ? pulses_ + 1 : 0;
  direction_ = direction;
  pulse_ms_[pulses_ % pulse_ms_.size()] = at_ms;
  if (pulses_ == 0) return;
  const auto band = static_cast<std::size_t>(std::clamp(mean_percent(1) / 20 - 1, 0.0, 3.0));
  const std::size_t averaged = (medium_motor_ ? kMediumAveraged : kLargeAveraged)[band];
  if (pulses_ >= averaged) speed_percent_ = direction * static_cast<int>(std::min(mean_percent(averaged), 100.0));
}

double Encoder::mean_percent(std::size_t pulses) const {
  const double span_ms = pulse_ms_[pulses_ % pulse_ms_.size()] - pulse_ms_[(pulses_ - pulses) % pulse_ms_.size()];
  return 100 * static_cast<double>(pulses) / span_ms / (medium_motor_ ? kMediumDegreesPerMs : kLargeDegreesPerMs);
}

}  // namespace ttt::sim::ev3
