#include "sim/ev3/ports.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ttt::sim::ev3 {
namespace {

constexpr int kColourCodeMode = 2;
/// Above these brightnesses the sensor names a colour, which in this grey world is black or white.
constexpr double kBlackFrom = 0.05;
constexpr double kWhiteFrom = 0.3;
constexpr double kRawScale = 1020;

}  // namespace

void SensorPort::tick(double sensed) {
  if (changing_ms_ > 0) --changing_ms_;
  value_ = sensed;
  // A reading is the pin's present voltage. The counters look at it only now and then, and may miss a short contact.
  if (!is_touch() || --until_sample_ms_ > 0) return;
  until_sample_ms_ = hal::ev3::kTouchSampleMs;
  const bool pressed = sensed > 0;
  if (sampled_.value_or(pressed) != pressed) ++(pressed == (device_ == PortDevice::kTouch) ? rises_ : falls_);
  sampled_ = pressed;
}

void SensorPort::set_mode(int mode, int change_ms) {
  if (mode < 0 || mode == mode_ || device_ == PortDevice::kNone) return;
  mode_ = mode;
  changing_ms_ = is_touch() ? 0 : change_ms;
}

double SensorPort::read(Unit unit) const {
  if (device_ == PortDevice::kNone || !ready()) return std::numeric_limits<double>::quiet_NaN();
  if (!is_touch()) return read_light(unit);
  if (mode_ == 1) return device_ == PortDevice::kTouch ? falls_ : rises_;
  return unit == Unit::kPercent ? 100 * value_ : value_;
}

double SensorPort::read_light(Unit unit) const {
  if (mode_ == kColourCodeMode) return value_ >= kWhiteFrom ? 6 : value_ >= kBlackFrom ? 1 : 0;
  if (mode_ > kColourCodeMode && unit != Unit::kPercent) return std::round(kRawScale * value_);
  // The EV3's colour sensor sends whole per cent; the NXT's light sensor is analogue.
  return device_ == PortDevice::kNxtLight && unit == Unit::kSi ? 100 * value_ : std::round(100 * value_);
}

}  // namespace ttt::sim::ev3
