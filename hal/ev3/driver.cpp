#include "hal/ev3/driver.hpp"

#include <algorithm>
#include <utility>

#include "base/error_codes.hpp"
#include "base/log.hpp"
#include "hal/error_codes.hpp"
#include "hal/ev3/error_codes.hpp"
#include "hal/ev3/leg_run.hpp"
#include "hal/ev3/move_run.hpp"
#include "hal/ev3/rotation_run.hpp"
#include "hal/ev3/wiring.hpp"

namespace ttt::hal::ev3 {
namespace {

/// The driver gives up once the port has been opened this often without an answer.
constexpr int kMostSilences = 2;
/// A Bluetooth port that is opened while its last connection is still closing opens without an error, and is then hung
/// up. That can happen before each of the silences.
constexpr int kMostHangUps = kMostSilences;
constexpr Milliseconds kPauseAfterHangUp{250};
/// Opening a Bluetooth port only begins to call the brick, which can take several times as long as a reply.
constexpr int kWaitsForBluetooth = 3;
constexpr int kVolumePercent = 60;

Command stop_command() {
  constexpr Variable kUnwanted = local(Type::k8, 0);
  Assembler code;
  stop_motors(code);
  forget_run_button(code, kUnwanted);
  return {.code = code.code(), .locals = 1};
}

Error no_brick(const Link& link) {
  if (link.heard_anything()) {
    return fault(codes::kWrongDevice, "Something answers on this port, but not as an EV3 does.",
                 "Check the port with `ttt doctor`, and start the brick without a microSD card.");
  }
  return fault(codes::kLinkLost, "The EV3 does not answer.",
               link.is_usb()
                   ? "Check that the cable is in the brick's PC socket. If it is, switch the brick off and on."
                   : "Check that it is on, paired and in range, with Bluetooth on and iPhone/iPad/iPod off. "
                     "If it is, switch it off and on.");
}

Error usb_too_slow() {
  return fault(
      codes::kUsbTooSlow, "The EV3 is connected at USB 1.1 speed, where its reports hold 64 bytes; a move needs 1,024.",
      "Plug it straight into a USB 2.0 or 3 socket, with no USB 1.1 hub or isolator between, or use Bluetooth.");
}

/// A hang-up shows as `port_failed` if it comes while the line is being set up.
bool is_hang_up(const Error& error) {
  return error.error_code() == codes::kLinkLost || error.error_code() == codes::kPortFailed;
}

template <typename Report>
Report ended(Report report, std::optional<LegEnd> cut_short) {
  if (!cut_short && report.end == LegEnd::kInterrupted) {
    log::info("A command reached the EV3 late, so it stopped the motors.");
  }
  report.end = cut_short.value_or(report.end);
  return report;
}

}  // namespace

std::optional<Reply> Driver::ask(const Command& command) {
  std::optional<Reply> reply = link_.receive(link_.send(command));
  return reply && reply->accepted ? reply : std::nullopt;
}

void Driver::require_not_stopped() const {
  if (stop_.raised()) throw fault(codes::kStopped, "Stopped while waiting for the EV3.", "Press Run to start again.");
}

std::optional<Reply> Driver::first_answer() {
  if (link_.is_usb()) {
    const std::optional<std::size_t> report_size = link_.measure_usb_report();
    require_not_stopped();
    if (!report_size) return std::nullopt;
    if (report_size == kShortReport) throw usb_too_slow();
  }
  const Link::PendingReply pending = link_.send(BrickStatus::command(light_mode_));
  for (int waits = link_.is_usb() ? 1 : kWaitsForBluetooth; waits > 0; --waits) {
    if (std::optional<Reply> reply = link_.receive(pending)) return reply;
    require_not_stopped();
    if (link_.heard_anything()) break;
  }
  return std::nullopt;
}

void Driver::reconnect() {
  status_.reset();
  for (int silences = 0, hang_ups = 0; silences < kMostSilences;) {
    try {
      link_.reopen();
      if (std::optional<Reply> reply = first_answer(); reply && reply->accepted) {
        status_.emplace(std::move(*reply));
        return;
      }
      ++silences;
    } catch (const Error& error) {
      const bool last_try = ++hang_ups > kMostHangUps;
      if (last_try && error.error_code() == codes::kLinkLost) break;
      if (last_try || !is_hang_up(error)) throw;
      log::info("The port was hung up as it opened, so it is opened again.");
      clock_.sleep(kPauseAfterHangUp);
      require_not_stopped();
    }
  }
  throw no_brick(link_);
}

std::optional<Reply> Driver::ask_or_reconnect(const Command& command) {
  if (!status_) reconnect();
  try {
    if (std::optional<Reply> reply = ask(command)) return reply;
  } catch (const Error& error) {
    log::info(error.what());  // The port has gone, and may be back.
  }
  reconnect();
  return std::nullopt;
}

DeviceStatus Driver::connect() {
  if (!status_) {
    reconnect();
  } else if (std::optional<Reply> reply = ask_or_reconnect(BrickStatus::command(light_mode_))) {
    status_.emplace(std::move(*reply));
  }
  status_->require_fit_to_move();
  return status_->status(link_.is_usb());
}

bool Driver::run_slices(SlicedRun& run) {
  // One command always waits at the brick while another runs, so that the link's delay leaves no gap between them.
  try {
    for (Link::PendingReply running = link_.send(run.next_command()); !run.over();) {
      if (stop_.raised()) return false;
      const Link::PendingReply waiting = link_.send(run.next_command());
      const std::optional<Reply> reply = link_.receive(std::exchange(running, waiting), &stop_);
      if (!reply || !run.take(*reply)) return false;
    }
    return true;
  } catch (const Error& error) {
    log::info(error.what());
    return false;
  }
}

const BrickStatus& Driver::brick() {
  if (!status_) reconnect();
  return *status_;
}

std::optional<LegEnd> Driver::carry_out(SlicedRun& run) {
  if (stop_.raised()) return LegEnd::kStopped;
  const BrickStatus& status = brick();
  if (run.light_mode() != kKeepMode) {
    status.require_light_sensor();
    light_mode_ = run.light_mode();
  }
  if (run_slices(run)) {
    if (run.light_value_missing()) throw light_sensor_unplugged();
    return std::nullopt;
  }
  if (stop_.raised()) {
    stop();
    return LegEnd::kStopped;
  }
  log::info("The EV3 has restarted, or a message was lost. Connecting again.");
  reconnect();
  return LegEnd::kInterrupted;
}

LegReport Driver::drive(const Leg& leg) {
  if (!stop_.raised()) brick().require_switches();
  LegRun run(leg, runs_++);
  const std::optional<LegEnd> cut_short = carry_out(run);
  return ended(run.report(), cut_short);
}

MoveReport Driver::move(const Move& move) {
  if (!stop_.raised() && !brick().has_switches()) {
    if (move.axes[kX].power_percent == 0 && move.axes[kY].power_percent == 0) return rotate({.then = move}).then;
    brick().require_switches();
  }
  MoveRun run(move, runs_++);
  const std::optional<LegEnd> cut_short = carry_out(run);
  return ended(run.report(), cut_short);
}

RotationReport Driver::rotate(const Rotation& rotation) {
  RotationRun run(rotation, runs_++);
  const std::optional<LegEnd> cut_short = carry_out(run);
  RotationReport report = run.report();
  report.then = ended(report.then, cut_short);
  return report;
}

void Driver::stop() {
  // Without a working link there is nothing to do: each motor was started for at most the rest of its command.
  if (!status_) return;
  try {
    if (ask(stop_command())) return;
  } catch (const Error& error) {
    log::info(error.what());
  }
  status_.reset();
}

void Driver::play(Sound sound) {
  const std::span<const Note> notes = tune(sound);
  Assembler code;
  for (const Note& note : notes) {
    if (&note != &notes.front()) code.emit(Op::kSoundReady);
    code.emit(Op::kTone, {kVolumePercent, note.hertz, note.length_ms});
  }
  ask_or_reconnect({.code = code.code()});
}

bool Driver::run_pressed() {
  // Each of the two counters counts a press once, whichever kind of touch sensor it is.
  constexpr Variable kBumps = global(Type::kFloat, 0);
  constexpr Variable kCentre = global(Type::k8, 4);
  Assembler code;
  code.emit(Op::kGetBumps, {kLayer, kRunPort, kBumps});
  forget_run_button(code, kCentre);
  const std::optional<Reply> reply = ask_or_reconnect({.code = code.code(), .globals = kCentre.offset + 1});
  return reply && (reply->real(kBumps) >= 1 || reply->integer(kCentre) != 0);
}

}  // namespace ttt::hal::ev3
