#include "hal/core/light_meter.hpp"

namespace ttt {
namespace hal {
namespace {

constexpr int16_t kDarkest = 1023 * kPartsOfCount;

int16_t whole_counts(int16_t parts) {
  return static_cast<int16_t>((parts + (parts < 0 ? -kPartsOfCount : kPartsOfCount) / 2) / kPartsOfCount);
}

}  // namespace

void LightMeter::begin(bool own_light) {
  own_light_ = own_light;
  enter(own_light ? Phase::kWarming : Phase::kDarkBefore);
}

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
  mean = static_cast<int16_t>(sum_ * kPartsOfCount / taken_);
  return true;
}

bool LightMeter::tick(uint16_t raw, uint8_t samples, uint16_t lamp_ms) {
  count_up(elapsed_ms_, 1);
  const auto dark_samples = static_cast<uint8_t>((samples + 1) / 2);
  if (phase_ == Phase::kDarkBefore && average(raw, dark_samples, before_)) {
    enter(Phase::kWarming);
  } else if (phase_ == Phase::kLit && average(raw, samples, lit_)) {
    enter(own_light_ ? Phase::kIdle : Phase::kCooling);
    return own_light_;
  } else if (phase_ == Phase::kCooling && elapsed_ms_ >= lamp_ms) {
    enter(Phase::kDarkAfter);
  } else if (phase_ == Phase::kDarkAfter && average(raw, dark_samples, after_)) {
    enter(Phase::kIdle);
    return true;
  }
  return false;
}

uint16_t LightMeter::ms_to_next_act(uint16_t lamp_ms) const {
  if (idle()) return kNoTimer;
  if (phase_ == Phase::kCooling && elapsed_ms_ >= lamp_ms) return 1;
  return ms_until(reads() ? kSamplePeriodMs : lamp_ms, elapsed_ms_);
}

bool LightMeter::begin_lit_readings(uint16_t lamp_ms) {
  if (phase_ != Phase::kWarming || (!own_light_ && elapsed_ms_ < lamp_ms)) return false;
  enter(Phase::kLit);
  return true;
}

LightReading LightMeter::look() const {
  LightReading look;
  if (own_light_) {
    look.signal = whole_counts(static_cast<int16_t>(kDarkest - lit_));
    return look;
  }
  look.signal = whole_counts(static_cast<int16_t>(before_ / 2 + after_ / 2 - lit_));
  look.unrest = whole_counts(static_cast<int16_t>(before_ > after_ ? before_ - after_ : after_ - before_));
  return look;
}

void LightMeter::write_means(MoveReport& report) const {
  report.before = static_cast<int16_t>(kDarkest - before_);
  report.lit = static_cast<int16_t>(kDarkest - lit_);
  report.after = static_cast<int16_t>(kDarkest - after_);
}

}  // namespace hal
}  // namespace ttt
