#include "hal/ev3/leg_run.hpp"

#include <algorithm>
#include <cmath>

#include "hal/ev3/leg_state.hpp"

namespace ttt::hal::ev3 {
namespace {

/// This is more than the longest leg has slices.
constexpr int kSequenceNumbersPerLeg = 512;
constexpr unsigned kLegNumbers = 60;
constexpr double kFullScale = 1023;
constexpr double kCountsPerPercent = kFullScale / 100;

std::uint16_t peg_time(const Reply& reply, Variable time, int correction_ms = 0) {
  const int time_ms = std::clamp(reply.integer(time), -state::kUntimed, state::kUntimed);
  return static_cast<std::uint16_t>(std::abs(time_ms) == state::kUntimed ? 0 : std::max(time_ms + correction_ms, 1));
}

std::int16_t counts(double percent) {
  return static_cast<std::int16_t>(std::lround(std::clamp(percent * kCountsPerPercent, -kFullScale, kFullScale)));
}

}  // namespace

LegRun::LegRun(const Leg& leg, unsigned number)
    : leg_(leg),
      tasks_(tasks_of(leg)),
      first_sequence_number_(static_cast<int>(1 + number % kLegNumbers) * kSequenceNumbersPerLeg) {}

Command LegRun::next_command() {
  const int sequence_number = first_sequence_number_ + sent_++;
  if (sequence_number == first_sequence_number_) return opening_command(leg_, sequence_number);
  return slice_command(leg_, std::span(tasks_).subspan(static_cast<std::size_t>(tasks_loaded_)), tasks_loaded_,
                       sequence_number - 1);
}

bool LegRun::take(const Reply& reply) {
  if (!reply.accepted || taken_ == kSequenceNumbersPerLeg ||
      reply.integer(state::kSequenceNumber) != first_sequence_number_ + taken_)
    return false;
  ++taken_;
  const int loaded = reply.integer(state::kTasksLoaded);
  const int looks = reply.integer(state::kLooksDone);
  const int ending = reply.integer(state::kEnding);
  const bool new_look = looks == report_.look_count + 1 && looks <= kMostLooks;
  if (loaded < tasks_loaded_ || loaded > std::ssize(tasks_) || (looks != report_.look_count && !new_look) ||
      ending < 0 || ending > state::ending(LegEnd::kInterrupted)) {
    return false;
  }

  tasks_loaded_ = loaded;
  if (new_look) take_look(reply);
  for (const Motor axis : kAxes) report_.axes[axis] = axis_report(reply, axis);
  over_ = ending != 0;
  if (over_) {
    report_.end = static_cast<LegEnd>((ending - 1) / kAxisCount);
    report_.axis = static_cast<Motor>((ending - 1) % kAxisCount);
  }
  return true;
}

AxisReport LegRun::axis_report(const Reply& reply, Motor motor) const {
  const state::Axis& axis = state::kAxis[motor];
  const int direction = reply.integer(axis.last_power) == forward_power(leg_.tuning, motor) ? 1 : -1;
  return {.slid = static_cast<std::int8_t>(direction * reply.integer(axis.edges_past_target)),
          .pressed = reply.real(axis.contact) > 0.5F,
          .homing_edges = static_cast<std::uint8_t>(std::max(reply.integer(axis.homing_edges), 0)),
          .times = {.shortest_ms = peg_time(reply, axis.shortest_ms),
                    .longest_ms = peg_time(reply, axis.longest_ms),
                    // The brick takes the lag off every time from a standing start, and this one should have it.
                    .regain_ms = peg_time(reply, axis.regain_ms, leg_.tuning.start_lag_ms)}};
}

void LegRun::take_look(const Reply& reply) {
  const auto mean = [&](Variable sum, int samples) { return static_cast<double>(reply.real(sum)) / samples; };
  const double before = mean(state::kLookBefore, dark_samples(leg_.tuning));
  const double after = mean(state::kLookAfter, dark_samples(leg_.tuning));
  const double signal = mean(state::kLookLit, lit_samples(leg_.tuning)) - (before + after) / 2;
  light_value_missing_ = light_value_missing_ || !std::isfinite(signal);
  report_.looks[report_.look_count++] =
      light_value_missing_ ? LightReading() : LightReading{counts(signal), counts(std::abs(before - after))};
}

}  // namespace ttt::hal::ev3
