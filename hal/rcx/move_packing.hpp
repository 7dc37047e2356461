#pragma once

#include <map>

#include "hal/core/move.hpp"
#include "hal/rcx/move_layout.hpp"

namespace ttt::hal::rcx::moves {

/// Turns one move into the brick's variables, and its answers back, allowing for the time that its instructions take.
class Packing {
 public:
  /// `loop_ms` is the time of two instructions on this brick, while a move runs.
  Packing(const Move& move, double loop_ms);

  /// Returns the values that the move needs. The other variables may have any.
  [[nodiscard]] const std::map<Variable, int>& settings() const { return settings_; }
  /// Returns the value that kClock starts with.
  [[nodiscard]] int order() const;

  /// Returns the time of the edge with this number, from the value of kClock that the counter noted for it.
  [[nodiscard]] std::uint16_t edge_ms(Motor axis, int edge, int ticks) const;
  [[nodiscard]] std::int16_t brightness(Variable sum, int value) const;

 private:
  [[nodiscard]] int pack_axis(Motor axis);
  void pack_timing(Motor axis, const AxisMove& move, int field);
  void pack_work();
  [[nodiscard]] int dark_bursts() const;

  Move move_;
  double instruction_ms_;
  std::map<Variable, int> settings_;
};

}  // namespace ttt::hal::rcx::moves
