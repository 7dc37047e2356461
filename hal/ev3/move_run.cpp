#include "hal/ev3/move_run.hpp"

#include <algorithm>

#include "hal/ev3/move_slice.hpp"
#include "hal/ev3/wiring.hpp"

namespace ttt::hal::ev3 {

int MoveRun::light_mode() const { return moves::light_mode_for(move_); }

Command MoveRun::opening(int sequence_number) const {
  constexpr Variable kLevel = moves::kSum;
  Assembler code;
  begin_opening(code, light_mode());
  for (const Motor axis : kAxes) {
    code.emit(Op::kReadySi, {kLayer, switch_port(axis), kKeepType, 0, 1, kLevel});
    code.set(moves::kAxis[axis].pressed, kLevel);
  }
  return end_opening(code, sequence_number);
}

Command MoveRun::slice(int sequence_number) const { return moves::slice_command(move_, sequence_number); }

bool MoveRun::take_state(const Reply& reply, LegEnd end, Motor /*axis*/) {
  if (end == LegEnd::kStalled || end == LegEnd::kPushed) return false;
  report_.end = end;
  for (const Motor axis : kAxes) report_.axes[axis] = trace(reply, axis);
  light_value_missing_ = !moves::take_look(reply, move_, report_);
  return true;
}

AxisTrace MoveRun::trace(const Reply& reply, Motor motor) const {
  const moves::Axis& axis = moves::kAxis[motor];
  const AxisMove& move = move_.axes[motor];
  const int edges = std::clamp<int>(reply.integer(axis.edges), 0, UINT8_MAX);
  const auto time_of = [&](Variable seen_ms, int edge) -> std::uint16_t {
    if (move.power_percent == 0 || edge == 0 || edge > edges) return 0;
    return static_cast<std::uint16_t>(std::clamp<int>(reply.integer(seen_ms), moves::kEdgeDelayMs + 1, UINT16_MAX) -
                                      moves::kEdgeDelayMs);
  };
  return {.edges = static_cast<std::uint8_t>(edges),
          .pressed = reply.integer(axis.pressed) == 1,
          .first_ms = time_of(axis.first_ms, 1),
          .counted_ms = time_of(axis.counted_ms, move.edges == kUntilEndStop ? 0 : move.edges),
          .last_ms = time_of(axis.last_ms, edges)};
}

}  // namespace ttt::hal::ev3
