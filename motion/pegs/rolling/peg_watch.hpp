#pragma once

#include <optional>
#include <string>

#include "hal/core/leg.hpp"
#include "motion/pegs/machine.hpp"

namespace ttt::motion::pegs {

/// Judges one axis's peg times. A missed peg doubles a time and a false one cuts a time in two, but robots and
/// batteries differ by almost as much. So the watch learns the axis's own pace from its first pegs after homing.
class PegWatch {
 public:
  /// An axis that takes this many times as long as the config expects is sluggish.
  static constexpr double kSluggish = 1.45;

  PegWatch(const AxisConfig& axis, int spin_up_ms) : axis_(axis), spin_up_ms_(spin_up_ms) {}

  /// Says in words what is wrong with a leg's times, if anything is. `homed` says that the leg went to the end stop.
  [[nodiscard]] std::optional<std::string> doubt(const hal::PegTimes& times, bool homed);

  /// Forgets the pace, which may have been learned from a miscount.
  void forget() { learned_ms_.reset(); }

  /// Returns the time from peg to peg as it was learned, or else as it is configured.
  [[nodiscard]] double pace_ms() const { return learned_ms_.value_or(axis_.peg_time_ms()); }

  /// Returns the time from leaving one peg to reaching the next, at that pace.
  [[nodiscard]] double gap_ms() const { return pace_ms() * (1 - axis_.peg_width_mm / axis_.peg_pitch_mm); }
  /// Returns whether the axis has been sluggish in any leg whose times were not in doubt.
  [[nodiscard]] bool sluggish() const { return sluggish_; }

 private:
  [[nodiscard]] bool learn(const hal::PegTimes& times);

  AxisConfig axis_;
  int spin_up_ms_;
  std::optional<double> learned_ms_;
  std::optional<double> surprising_ms_;
  bool sluggish_ = false;
};

}  // namespace ttt::motion::pegs
