#pragma once

#include "hal/core/move.hpp"
#include "hal/core/timers.hpp"

namespace ttt {
namespace hal {

/// A light sensor has a new value this often.
constexpr uint8_t kSamplePeriodMs = 3;

/// Takes one LightReading: dark, lamp on, lit, lamp off, dark. The first two happen on the approach and the last two on
/// the way on, so that only the lit readings need the sensor to be over the piece.
class LightMeter {
 public:
  /// With `own_light`, only the lit readings are taken, and the lamp stays off.
  void begin(bool own_light);
  void cancel() { enter(Phase::kIdle); }

  /// Call this once a millisecond. `raw` is 0 to 1023, lower when brighter. It returns true when look() is complete.
  bool tick(uint16_t raw, uint8_t samples, uint16_t lamp_ms);
  /// timers.hpp explains these two.
  uint16_t ms_to_next_act(uint16_t lamp_ms) const;
  void skip(uint16_t skipped_ms) { count_up(elapsed_ms_, skipped_ms); }
  /// Call this once the sensor is in place. It returns false, and does nothing, while the lamp is not warm yet.
  bool begin_lit_readings(uint16_t lamp_ms);

  bool idle() const { return phase_ == Phase::kIdle; }
  /// Returns whether the next tick may use its reading.
  bool reads() const { return phase_ == Phase::kDarkBefore || phase_ == Phase::kLit || phase_ == Phase::kDarkAfter; }
  bool taking_lit_readings() const { return phase_ == Phase::kLit; }
  bool lamp_on() const { return !own_light_ && (phase_ == Phase::kWarming || phase_ == Phase::kLit); }
  LightReading look() const;
  void write_means(MoveReport& report) const;

 private:
  enum class Phase : uint8_t { kIdle, kDarkBefore, kWarming, kLit, kCooling, kDarkAfter };

  void enter(Phase phase);
  bool average(uint16_t raw, uint8_t count, int16_t& mean);

  Phase phase_ = Phase::kIdle;
  bool own_light_ = false;
  uint16_t elapsed_ms_ = 0;
  uint8_t taken_ = 0;
  uint32_t sum_ = 0;
  // These means are raw, in parts of a count.
  int16_t before_ = 0;
  int16_t lit_ = 0;
  int16_t after_ = 0;
};

}  // namespace hal
}  // namespace ttt
