#include "hal/ev3/leg_run.hpp"

#include <algorithm>
#include <cmath>

#include "hal/ev3/leg_state.hpp"

namespace ttt::hal::ev3 {
namespace {

std::uint16_t peg_time(const Reply& reply, Variable time, int correction_ms = 0) {
  const int time_ms = std::clamp(reply.integer(time), -state::kUntimed, state::kUntimed);
  return static_cast<std::uint16_t>(std::abs(time_ms) == state::kUntimed ? 0 : std::max(time_ms + correction_ms, 1));
}

std::int16_t counts(double percent) {
  return static_cast<std::int16_t>(std::lround(std::clamp(percent * kCountsPerPercent, -kFullScale, kFullScale)));
}

}  // namespace

Command LegRun::slice(int sequence_number) const {
  return slice_command(leg_, std::span(tasks_).subspan(static_cast<std::size_t>(tasks_loaded_)), tasks_loaded_,
                       sequence_number);
}

bool LegRun::take_state(const Reply& reply, LegEnd end, Motor axis) {
  const int loaded = reply.integer(state::kTasksLoaded);
  const int looks = reply.integer(state::kLooksDone);
  const bool new_look = looks == report_.look_count + 1 && looks <= kMostLooks;
  if (loaded < tasks_loaded_ || loaded > std::ssize(tasks_) || (looks != report_.look_count && !new_look)) return false;

  tasks_loaded_ = loaded;
  if (new_look) take_look(reply);
  for (const Motor motor : kAxes) report_.axes[motor] = axis_report(reply, motor);
  report_.end = end;
  report_.axis = axis;
  return true;
}

AxisReport LegRun::axis_report(const Reply& reply, Motor motor) const {
  const state::Axis& axis = state::kAxis[motor];
  const int direction = reply.integer(axis.last_power) == forward_power(leg_.tuning, motor) ? 1 : -1;
  return {.slid = static_cast<std::int8_t>(direction * reply.integer(axis.edges_past_target)),
          .pressed = reply.integer(axis.pressed) == 1,
          .homing_edges = static_cast<std::uint8_t>(std::max(reply.integer(axis.homing_edges), 0)),
          .times = {.shortest_ms = peg_time(reply, axis.shortest_ms),
                    .longest_ms = peg_time(reply, axis.longest_ms),
                    // The brick takes the lag off every time from a standing start, and this one should have it.
                    .regain_ms = peg_time(reply, axis.regain_ms, leg_.tuning.start_lag_ms)}};
}

void LegRun::take_look(const Reply& reply) {
  const auto mean = [&](Variable sum, int samples) { return static_cast<double>(reply.real(sum)) / samples; };
  const bool own_light = leg_.tuning.own_light;
  const double before = own_light ? 0 : mean(state::kLookBefore, dark_samples(leg_.tuning));
  const double after = own_light ? 0 : mean(state::kLookAfter, dark_samples(leg_.tuning));
  const double lit = mean(own_light ? state::kLookAfter : state::kLookLit, lit_samples(leg_.tuning));
  const double signal = lit - (before + after) / 2;
  light_value_missing_ = light_value_missing_ || !std::isfinite(signal);
  report_.looks[report_.look_count++] =
      light_value_missing_ ? LightReading() : LightReading{counts(signal), counts(std::abs(before - after))};
}

}  // namespace ttt::hal::ev3
