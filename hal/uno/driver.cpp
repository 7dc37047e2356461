#include "hal/uno/driver.hpp"

#include <fmt/core.h>

#include "base/log.hpp"
#include "hal/error_codes.hpp"
#include "hal/uno/core/plotter_messages.hpp"

namespace ttt::hal::uno {
namespace {

/// Each poll also tells the firmware that the host is alive.
constexpr Milliseconds kPollPause{8};
/// A leg may seem to run this long past its deadline before the firmware is no longer believed.
constexpr Milliseconds kDeadlineGrace{2000};
constexpr double kFlatVolts = 7.0;
/// Any battery that is connected at all shows more than this.
constexpr double kAbsentVolts = 1.0;

}  // namespace

Driver::Driver(Transport& transport, Clock& clock, const StopFlag& stop)
    : link_(transport, clock, kPlotter, kFirstPlotterVersion), clock_(clock), stop_(stop) {}

DeviceStatus Driver::connect() {
  link_.connect();
  const double volts = battery_volts();
  if (volts < kFlatVolts) {
    throw fault(codes::kBatteryFlat,
                fmt::format("The motors' battery has only {:.1f} V, and {:.1f} V are needed.", volts, kFlatVolts),
                volts < kAbsentVolts ? "Switch it on, and check the voltage divider on pin A4." : "Fit a fresh one.");
  }
  return {.description = link_.description(), .battery_volts = volts};
}

double Driver::battery_volts() {
  std::optional<Frame> reply = link_.request(kReadBattery);
  if (!reply) reply = link_.request(kReadBattery);
  if (!reply)
    throw fault(codes::kDeviceInterrupted, "The Arduino keeps restarting.", "Check its power and its USB cable.");
  return link_.read<Battery>(*reply).millivolts / 1000.0;
}

template <typename Report>
Report Driver::await(std::uint8_t poll, Milliseconds deadline) {
  const Milliseconds overdue = clock_.now() + deadline + kDeadlineGrace;
  for (bool late = false; !late;) {
    clock_.sleep(kPollPause);
    late = clock_.now() > overdue;
    if (stop_.raised() && !link_.request(kStopLeg)) return {.end = LegEnd::kStopped};
    const std::optional<Frame> reply = link_.request(poll);
    if (!reply) return {.end = LegEnd::kInterrupted};
    if (reply->length > 0) return link_.read<Report>(*reply);
  }
  stop();
  return {.end = LegEnd::kDeadline};
}

LegReport Driver::drive(const Leg& leg) {
  if (stop_.raised()) return {.end = LegEnd::kStopped, .axes = {{.slid = leg.slid[kX]}, {.slid = leg.slid[kY]}}};
  if (leg.tuning.own_light) link_.require_version(kVersionWithMoves, "a sensor with its own light");
  if (!link_.request(leg.tuning.own_light ? kStartOwnLightLeg : kStartLeg, leg)) return {.end = LegEnd::kInterrupted};
  return await<LegReport>(kPollLeg, Milliseconds(leg.deadline_ms));
}

MoveReport Driver::move(const Move& move) {
  if (stop_.raised()) return {.end = LegEnd::kStopped};
  const bool pulsed = move.axes[kX].pulses > 0 || move.axes[kY].pulses > 0;
  if (pulsed) link_.require_version(kVersionWithPulses, "the pulses of stepping motors");
  link_.require_version(kVersionWithMoves, "the timed moves that this needs");
  if (!(pulsed ? link_.request(kStartPulsedMove, PulsedMove{move}) : link_.request(kStartMove, move)))
    return {.end = LegEnd::kInterrupted};
  return await<MoveReport>(kPollMove, Milliseconds(move.deadline_ms));
}

void Driver::stop() {
  try {
    if (link_.connected()) static_cast<void>(link_.request(kStopLeg));
  } catch (const Error& error) {
    log::info(error.what());
  }
}

void Driver::play(Sound sound) {
  Tune notes;
  for (const Note& note : tune(sound)) {
    notes.tones[notes.count++] = {static_cast<std::uint16_t>(note.hertz), static_cast<std::uint16_t>(note.length_ms)};
  }
  // A restart has silenced whatever began, so a second try is not heard twice.
  if (!link_.request(kPlayTune, notes)) static_cast<void>(link_.request(kPlayTune, notes));
}

bool Driver::run_pressed() {
  const std::optional<Frame> reply = link_.request(kTakeRun);
  return reply && link_.read<RunButton>(*reply).pressed;
}

}  // namespace ttt::hal::uno
