#include "sim/ev3/ports.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ttt::sim::ev3 {
namespace {

/// A large motor turns about 1,000 degrees a second at full power.
constexpr double kDegreesPerMs = 1;
/// A ramp keeps this share of its power, or one that is measured in degrees would never end.
constexpr double kLeastRampShare = 0.2;
/// The NXT colour sensor's. The others are quicker, by how much is not known.
constexpr int kModeChangeMs = 300;
constexpr int kColourCodeMode = 2;
/// Brightness above which the sensor names a colour, which in this grey world is black or white.
constexpr double kBlackFrom = 0.05;
constexpr double kWhiteFrom = 0.3;
constexpr double kRawScale = 1020;

}  // namespace

void MotorPort::start() { mode_ = Mode::kRunning; }

void MotorPort::start(const Move& move) {
  mode_ = Mode::kMoving;
  move_ = move;
  progress_ = 0;
}

void MotorPort::stop(bool brake) { mode_ = brake ? Mode::kBraked : Mode::kCoasting; }

double MotorPort::ramped_power() const {
  const double left = move_.up + move_.run + move_.down - progress_;
  double share = 1;
  if (progress_ < move_.up) share = progress_ / move_.up;
  if (left < move_.down) share = left / move_.down;
  return move_.power * std::max(share, kLeastRampShare);
}

Drive MotorPort::tick() {
  if (busy() && progress_ >= move_.up + move_.run + move_.down) stop(move_.brake);
  const double percent = busy() ? ramped_power() : mode_ == Mode::kRunning ? power_ : 0;
  const double power = std::clamp(percent / 100, -1.0, 1.0);
  if (part_ == Part::kNone) {
    progress_ += move_.in_degrees ? 0 : 1;
    return {.floating = true};
  }
  degrees_ += power * kDegreesPerMs;
  progress_ += move_.in_degrees ? std::abs(power) * kDegreesPerMs : 1;
  return {.power = power, .floating = mode_ == Mode::kCoasting};
}

void SensorPort::tick(double sensed) {
  if (changing_ms_ > 0) --changing_ms_;
  if (is_touch()) {
    // The switch is looked at now and then, with no other debouncing, so a short contact may be missed.
    if (--until_sample_ms_ > 0) return;
    until_sample_ms_ = hal::ev3::kTouchSampleMs;
    const bool rose = (sensed > value_) == (part_ == Part::kTouch);
    if (sampled_ && sensed != value_) ++(rose ? rises_ : falls_);
    sampled_ = true;
  }
  value_ = sensed;
}

void SensorPort::set_mode(int mode) {
  if (mode < 0 || mode == mode_ || part_ == Part::kNone) return;
  mode_ = mode;
  changing_ms_ = is_touch() ? 0 : kModeChangeMs;
}

double SensorPort::read(Unit unit) const {
  if (part_ == Part::kNone || !ready()) return std::numeric_limits<double>::quiet_NaN();
  if (!is_touch()) return read_light(unit);
  if (mode_ == 1) return part_ == Part::kTouch ? falls_ : rises_;
  return unit == Unit::kPercent ? 100 * value_ : value_;
}

double SensorPort::read_light(Unit unit) const {
  if (mode_ == kColourCodeMode) return value_ >= kWhiteFrom ? 6 : value_ >= kBlackFrom ? 1 : 0;
  if (mode_ > kColourCodeMode && unit != Unit::kPercent) return std::round(kRawScale * value_);
  // The EV3's colour sensor sends whole per cent; the NXT's light sensor is analogue.
  return part_ == Part::kNxtLight && unit == Unit::kSi ? 100 * value_ : std::round(100 * value_);
}

}  // namespace ttt::sim::ev3
