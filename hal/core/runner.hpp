#pragma once

#include "hal/core/leg_runner.hpp"
#include "hal/core/move_runner.hpp"

namespace ttt {
namespace hal {

/// Runs one leg or one move at a time against the same pins.
class Runner {
 public:
  void start(const Leg& leg) {
    moves_.abort(LegEnd::kStopped);
    legs_.start(leg);
  }
  void start(const Move& move) {
    legs_.abort(LegEnd::kStopped);
    moves_.start(move);
  }
  /// Brakes everything and ends whatever is running.
  void abort(LegEnd why) {
    legs_.abort(why);
    moves_.abort(why);
  }

  /// Call this once a millisecond, also while nothing runs.
  void tick(const Inputs& inputs) {
    legs_.tick(inputs);
    moves_.tick(inputs);
  }

  /// timers.hpp explains these two.
  uint16_t ms_to_next_act(const Inputs& inputs) const {
    return sooner(legs_.ms_to_next_act(inputs), moves_.ms_to_next_act(inputs));
  }
  void skip(const Inputs& inputs, uint16_t skipped_ms) {
    legs_.skip(inputs, skipped_ms);
    moves_.skip(skipped_ms);
  }

  bool busy() const { return legs_.busy() || moves_.busy(); }
  /// Returns whether the next tick may use the light's reading, which is costly to simulate.
  bool reads_light() const { return legs_.reads_light() || moves_.reads_light(); }
  /// Returns the power for a motor's terminals in per cent, negative for reverse. 0 is brake.
  int8_t output(Motor motor) const { return moves_.busy() ? moves_.output(motor) : legs_.output(motor); }
  const LegReport& leg_report() const { return legs_.report(); }
  const MoveReport& move_report() const { return moves_.report(); }

 private:
  LegRunner legs_;
  MoveRunner moves_;
};

}  // namespace hal
}  // namespace ttt
