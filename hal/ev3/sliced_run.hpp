#pragma once

#include "hal/ev3/slice_loop.hpp"

namespace ttt::hal::ev3 {

/// The host's side of one leg or move: it writes the commands, and checks that their replies follow one another.
class SlicedRun {
 public:
  /// Returns the opening command first, and then slices for as long as they are asked for.
  [[nodiscard]] Command next_command();
  /// Takes the reply to each command in turn. Returns false if it is not what this run can have left there.
  [[nodiscard]] bool take(const Reply& reply);

  [[nodiscard]] bool over() const { return over_; }
  /// Returns the mode that the light sensor is put into, or kKeepMode if there is no look.
  [[nodiscard]] virtual int light_mode() const = 0;
  /// Returns whether the light sensor gave no value for a look.
  [[nodiscard]] virtual bool light_value_missing() const = 0;

 protected:
  /// `number` tells this run's state on the brick from that of the runs just before it.
  explicit SlicedRun(unsigned number);
  ~SlicedRun() = default;

  [[nodiscard]] virtual Command opening(int sequence_number) const = 0;
  [[nodiscard]] virtual Command slice(int sequence_number) const = 0;
  /// Returns false if no slice can have left this state. `end` is kDone while the run goes on.
  [[nodiscard]] virtual bool take_state(const Reply& reply, LegEnd end, Motor axis) = 0;

 private:
  int first_sequence_number_;
  int sent_ = 0;
  int taken_ = 0;
  bool over_ = false;
};

/// The light sensor's whole range is this many counts.
constexpr double kFullScale = 1023;
constexpr double kCountsPerPercent = kFullScale / 100;

}  // namespace ttt::hal::ev3
