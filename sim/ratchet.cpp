#include "sim/ratchet.hpp"

#include <algorithm>

namespace ttt::sim {
namespace {

/// The rubber band takes this share of what the motor gives on a fresh battery.
constexpr double kBandLoad = 0.3;
constexpr double kThrowScatter = 0.08;
/// The pawl drops behind the next tooth when it is this near the middle.
constexpr double kArmedWithin = 0.1;
constexpr double kQuarterTurnMs = 20;

}  // namespace

Ratchet::Ratchet(const AxisSpec& spec, Seed seed)
    : step_mm_(spec.step_mm),
      throw_ms_(1000 * spec.step_mm / spec.top_speed_mm_per_s),
      return_ms_(spec.return_ms),
      random_(seed) {}

double Ratchet::tick(double push) {
  if (push != 0 && !powered_) ease_ = 1 + random_.uniform(-kThrowScatter, kThrowScatter);
  powered_ = push != 0;
  if (const double spare = (std::abs(push) - kBandLoad) / (1 - kBandLoad); spare > 0) {
    pawl_ = std::clamp(pawl_ + std::copysign(ease_ * spare / throw_ms_, push), -1.0, 1.0);
  } else {
    pawl_ -= std::clamp(pawl_, -1 / return_ms_, 1 / return_ms_);
  }
  if (std::abs(pawl_) <= kArmedWithin) armed_ = true;
  if (armed_ && std::abs(pawl_) == 1) catch_tooth();

  const double run_mm = std::clamp(owed_mm_, -step_mm_ / kQuarterTurnMs, step_mm_ / kQuarterTurnMs);
  owed_mm_ -= run_mm;
  return run_mm;
}

void Ratchet::catch_tooth() {
  armed_ = false;
  if (skips_ > 0) {
    --skips_;
  } else if (wear_ == 0 || !random_.chance(wear_)) {
    owed_mm_ += pawl_ * step_mm_;
  }
}

}  // namespace ttt::sim
