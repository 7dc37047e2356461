#include "motion/head/work.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error_codes.hpp"
#include "hal/core/light_meter.hpp"
#include "hal/error_codes.hpp"
#include "motion/error_codes.hpp"

namespace ttt::motion::head {

hal::Move look_work(const Machine& machine) {
  hal::Move move = stroke_work(machine, true);
  move.work = hal::Move::Work::kLook;
  move.work_ms = move_ms(machine.has_own_light() ? 0 : machine.lamp_ms);
  if (machine.has_own_light()) move.pliers_percent = 0;
  return move;
}

hal::Move stroke_work(const Machine& machine, bool open) {
  const int sign = open == machine.pliers_reversed ? -1 : 1;
  return {.work = hal::Move::Work::kStroke,
          .pliers_percent = static_cast<std::int8_t>(sign * machine.pliers_power_percent),
          .work_ms = move_ms(machine.stroke_ms),
          .samples = static_cast<std::uint8_t>(machine.samples)};
}

std::uint16_t deadline_for(const hal::Move& move, double running_ms) {
  // The allowances are for the slowest device.
  constexpr double kAllowanceMs = 700;
  constexpr double kMsPerSample = 40;
  const double look_ms = move.work == hal::Move::Work::kLook ? move.work_ms + kMsPerSample * move.samples : 0;
  return move_ms(running_ms + move.settle_ms + move.work_ms + look_ms + kAllowanceMs);
}

std::uint16_t move_ms(double time_ms) {
  constexpr double kLongestMs = 65'000;
  return static_cast<std::uint16_t>(std::lround(std::clamp(time_ms, 0.0, kLongestMs)));
}

hal::LightReading reading_of(const Machine& machine, const hal::MoveReport& report) {
  const auto counts = [](double parts) { return static_cast<std::int16_t>(std::lround(parts / hal::kPartsOfCount)); };
  if (machine.has_own_light()) return {counts(report.lit), 0};
  return {counts(report.lit - (report.before + report.after) / 2.0), counts(std::abs(report.before - report.after))};
}

Waypoint after_work(const Machine& machine, const hal::Move& move, Point at, double braked_ms) {
  double worked_ms = braked_ms + move.settle_ms + move.work_ms;
  Waypoint::Event event = Waypoint::Event::kNone;
  if (move.work == hal::Move::Work::kLook) {
    worked_ms += move.work_ms + 2.0 * move.samples * hal::kSamplePeriodMs;
    event = Waypoint::Event::kLook;
  } else if (move.work == hal::Move::Work::kStroke) {
    event = (move.pliers_percent > 0) != machine.pliers_reversed ? Waypoint::Event::kOpen : Waypoint::Event::kClose;
  }
  return {hal::Milliseconds(std::lround(worked_ms)), at, event};
}

Error cut_short(hal::LegEnd end, int deadline_ms) {
  switch (end) {
    case hal::LegEnd::kDeadline:
      return fault(codes::kLegDeadline,
                   fmt::format("A move was not finished after {} ms; the motors have stopped.", deadline_ms),
                   "Check the battery, the belts and any touch sensors, then press Run again.");
    case hal::LegEnd::kInterrupted:
      return fault(codes::kDeviceInterrupted, "The device keeps restarting or stopping in the middle of a move.",
                   "Check its battery and its link, and leave its buttons alone while it moves.");
    default:
      return fault(codes::kStopped, "The turn was stopped on request; the motors are off.",
                   "Press Run to start it again.");
  }
}

}  // namespace ttt::motion::head
