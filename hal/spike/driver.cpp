#include "hal/spike/driver.hpp"

#include <fmt/core.h>

#include <array>

#include "base/error.hpp"
#include "base/log.hpp"
#include "hal/error_codes.hpp"

namespace ttt::hal::spike {
namespace {

/// This is an estimate for the hub's two lithium cells.
constexpr double kFlatVolts = 6.3;
/// A rotation may seem to run this long past its deadline before the hub is no longer believed.
constexpr Milliseconds kDeadlineGrace{2000};
constexpr int kColourSensorId = 61;
constexpr int kDistanceSensorId = 62;
constexpr int kForceSensorId = 63;

Error no_switches() {
  return fault(codes::kUnsuitedDevice, "A SPIKE Prime hub counts its motors' degrees, and cannot count pegs.",
               "Set `mechanism` in the config to what the robot has.");
}

/// Returns the fields of a reply that must be kDone, and must have that many.
Fields fields_of(const Reply& reply, std::size_t count) {
  if (reply.status == Status::kDone && reply.fields.size() == count) return reply.fields;
  throw fault(codes::kDeviceInterrupted, "The SPIKE Prime hub has just restarted.",
              "Check its battery and its USB cable, then press Run again.");
}

Fields arguments_of(const Rotation& rotation) {
  const auto& [x, y] = rotation.axes;
  const Move& then = rotation.then;
  return {x.degrees,           x.power_percent,  x.coast_ms,        y.degrees,      y.power_percent,
          y.coast_ms,          then.deadline_ms, rotation.stall_ms, then.settle_ms, static_cast<int>(then.work),
          then.pliers_percent, then.work_ms,     then.samples};
}

LegEnd end_of(Status status) {
  switch (status) {
    case Status::kDone:
      return LegEnd::kDone;
    case Status::kStalled:
      return LegEnd::kStalled;
    case Status::kDeadline:
      return LegEnd::kDeadline;
    case Status::kStopped:
      return LegEnd::kStopped;
    default:
      return LegEnd::kInterrupted;
  }
}

RotationReport report_of(const Reply& reply) {
  constexpr std::size_t kReportFields = 9;
  const Fields& fields = reply.fields;
  if (fields.size() != kReportFields) return {.then = {.end = LegEnd::kInterrupted}};
  const auto mean = [&](std::size_t at) { return static_cast<std::int16_t>(fields[at]); };
  return {.axes = {{{fields[0], fields[1], fields[2] != 0}, {fields[3], fields[4], fields[5] != 0}}},
          .then = {.end = end_of(reply.status), .before = mean(6), .lit = mean(7), .after = mean(8)}};
}

}  // namespace

DeviceStatus Driver::connect() {
  const double volts = fields_of(link_.connect(), 1)[0] / 1000.0;
  if (volts < kFlatVolts) {
    throw fault(codes::kBatteryFlat,
                fmt::format("The hub's battery has only {:.1f} V, and {:.1f} V are needed.", volts, kFlatVolts),
                "Leave it on its USB cable until it has charged.");
  }
  check_ports(false);
  return {.description = "SPIKE Prime hub", .battery_volts = volts, .looks_on_the_move = false};
}

void Driver::check_ports(bool sensor_needed) {
  constexpr std::array kMotors{"the X motor", "the Y motor", "the pliers' motor"};
  const Fields ids = fields_of(link_.call(Call::kPorts), kMotors.size() + 1);
  for (std::size_t port = 0; port < kMotors.size(); ++port) {
    const int id = ids[port];
    if (id != 0 && id != kColourSensorId && id != kDistanceSensorId && id != kForceSensorId) continue;
    throw fault(
        codes::kMotorUnplugged,
        fmt::format("The hub finds {} on port {:c}.", id == 0 ? "nothing" : "a sensor", static_cast<char>('A' + port)),
        fmt::format("Plug {} in there.", kMotors.at(port)));
  }
  if (!sensor_needed || ids.back() == kColourSensorId) return;
  throw fault(ids.back() == 0 ? codes::kSensorUnplugged : codes::kWrongSensor,
              "The hub finds no colour sensor on port D.", "Plug the colour sensor in there.");
}

LegReport Driver::drive(const Leg& /*leg*/) { throw no_switches(); }

MoveReport Driver::move(const Move& move) {
  if (move.axes[kX].power_percent != 0 || move.axes[kY].power_percent != 0) throw no_switches();
  return rotate({.then = move}).then;
}

RotationReport Driver::rotate(const Rotation& rotation) {
  if (stop_.raised()) return {.then = {.end = LegEnd::kStopped}};
  Reply reply = link_.call(Call::kRotate, arguments_of(rotation));
  const Milliseconds overdue = clock_.now() + Milliseconds(rotation.then.deadline_ms) + kDeadlineGrace;
  // The hub brakes at the end of each slice, so to stop it is enough not to ask for the next.
  while (reply.status == Status::kRunning) {
    if (clock_.now() > overdue) return {.then = {.end = LegEnd::kDeadline}};
    reply = link_.call(stop_.raised() ? Call::kStop : Call::kGoOn);
  }
  if (reply.status == Status::kUnplugged) check_ports(rotation.then.work == Move::Work::kLook);
  return report_of(reply);
}

void Driver::stop() {
  try {
    if (link_.connected()) static_cast<void>(link_.call(Call::kStop));
  } catch (const Error& error) {
    log::info(error.what());
  }
}

void Driver::play(Sound sound) {
  Milliseconds sounding{0};
  for (const Note& note : tune(sound)) {
    clock_.sleep(sounding);
    static_cast<void>(link_.call(Call::kBeep, {note.hertz, note.length_ms}));
    sounding = Milliseconds(note.length_ms);
  }
}

bool Driver::run_pressed() { return link_.call(Call::kTakeRun).fields == Fields{1}; }

}  // namespace ttt::hal::spike
