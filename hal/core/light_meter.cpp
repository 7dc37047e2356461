#include "hal/core/light_meter.hpp"

namespace ttt {
namespace hal {
namespace {

constexpr int16_t kSixteenths = 16;

int16_t whole_counts(int16_t sixteenths) {
  return static_cast<int16_t>((sixteenths + (sixteenths < 0 ? -kSixteenths : kSixteenths) / 2) / kSixteenths);
}

}  // namespace

void LightMeter::enter(Phase phase) {
  phase_ = phase;
  elapsed_ms_ = 0;
  taken_ = 0;
  sum_ = 0;
}

bool LightMeter::average(uint16_t raw, uint8_t count, int16_t& mean) {
  if (elapsed_ms_ < kSamplePeriodMs) return false;
  elapsed_ms_ = 0;
  sum_ += raw;
  if (++taken_ < count) return false;
  mean = static_cast<int16_t>(sum_ * kSixteenths / taken_);
  return true;
}

bool LightMeter::tick(uint16_t raw, const Tuning& tuning) {
  if (elapsed_ms_ < UINT16_MAX) ++elapsed_ms_;
  const auto dark_samples = static_cast<uint8_t>((tuning.samples + 1) / 2);
  if (phase_ == Phase::kDarkBefore && average(raw, dark_samples, before_)) {
    enter(Phase::kWarming);
  } else if (phase_ == Phase::kLit && average(raw, tuning.samples, lit_)) {
    enter(Phase::kCooling);
  } else if (phase_ == Phase::kCooling && elapsed_ms_ >= tuning.lamp_ms) {
    enter(Phase::kDarkAfter);
  } else if (phase_ == Phase::kDarkAfter && average(raw, dark_samples, after_)) {
    enter(Phase::kIdle);
    return true;
  }
  return false;
}

bool LightMeter::begin_lit_readings(const Tuning& tuning) {
  if (phase_ != Phase::kWarming || elapsed_ms_ < tuning.lamp_ms) return false;
  enter(Phase::kLit);
  return true;
}

LightReading LightMeter::look() const {
  LightReading look;
  look.signal = whole_counts(static_cast<int16_t>(before_ / 2 + after_ / 2 - lit_));
  look.unrest = whole_counts(static_cast<int16_t>(before_ > after_ ? before_ - after_ : after_ - before_));
  return look;
}

}  // namespace hal
}  // namespace ttt
