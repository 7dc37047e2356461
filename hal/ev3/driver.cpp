#include "hal/ev3/driver.hpp"

#include <algorithm>
#include <utility>

#include "base/log.hpp"
#include "hal/ev3/wiring.hpp"

namespace ttt::hal::ev3 {
namespace {

constexpr int kOpenings = 2;
/// Opening a Bluetooth port only begins to call the brick, which can take several times a reply's patience.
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
    return fault("wrong_device", "Something answers on this port, but not as an EV3 does.",
                 "Check the port with `ttt doctor`, and start the brick without a microSD card.");
  }
  return fault("link_lost", "The EV3 does not answer.",
               link.is_usb()
                   ? "Check that the cable is in the brick's PC socket. If it is, switch the brick off and on."
                   : "Check that it is on, paired and in range, with Bluetooth on and iPhone/iPad/iPod off. "
                     "If it is, switch it off and on.");
}

}  // namespace

std::optional<Reply> Driver::ask(const Command& command) {
  std::optional<Reply> reply = link_.receive(link_.send(command));
  return reply && reply->accepted ? reply : std::nullopt;
}

std::optional<Reply> Driver::first_answer() {
  const Link::Ticket ticket = link_.send(RollCall::command());
  for (int waits = link_.is_usb() ? 1 : kWaitsForBluetooth; waits > 0; --waits) {
    if (std::optional<Reply> reply = link_.receive(ticket)) return reply;
    if (stop_.raised()) throw fault("stopped", "Stopped while waiting for the EV3.", "Press Run to start again.");
    if (link_.heard_anything()) break;
  }
  return std::nullopt;
}

void Driver::reconnect() {
  roll_call_.reset();
  for (int opening = 0; opening < kOpenings; ++opening) {
    link_.reopen();
    if (std::optional<Reply> reply = first_answer(); reply && reply->accepted) {
      roll_call_.emplace(std::move(*reply));
      return;
    }
  }
  throw no_brick(link_);
}

std::optional<Reply> Driver::ask_or_reconnect(const Command& command) {
  if (!roll_call_) reconnect();
  try {
    if (std::optional<Reply> reply = ask(command)) return reply;
  } catch (const Error& error) {
    log::info(error.what());  // The port has gone, and may be back.
  }
  reconnect();
  return std::nullopt;
}

DeviceStatus Driver::connect() {
  if (!roll_call_) {
    reconnect();
  } else if (std::optional<Reply> reply = ask_or_reconnect(RollCall::command())) {
    roll_call_.emplace(std::move(*reply));
  }
  roll_call_->require_fit_to_move();
  return roll_call_->status(link_.is_usb());
}

bool Driver::follow(LegRun& run) {
  // One command always waits at the brick while another runs, so that the link's delay leaves no gap between them.
  try {
    for (Link::Ticket running = link_.send(run.next_command()); !run.over();) {
      if (stop_.raised()) return false;
      const Link::Ticket waiting = link_.send(run.next_command());
      const std::optional<Reply> reply = link_.receive(std::exchange(running, waiting), &stop_);
      if (!reply || !run.take(*reply)) return false;
    }
    return true;
  } catch (const Error& error) {
    log::info(error.what());
    return false;
  }
}

LegReport Driver::drive(const Leg& leg) {
  LegRun run(leg, legs_++);
  LegReport report;
  report.end = LegEnd::kStopped;
  if (stop_.raised()) return report;
  if (!roll_call_) reconnect();
  if (std::ranges::any_of(leg, &Step::look)) roll_call_->require_light_sensor();

  const bool ended = follow(run);
  report = run.report();
  if (ended) {
    if (run.blind()) throw light_sensor_unplugged();
    if (report.end == LegEnd::kInterrupted) log::info("A command reached the EV3 late, so it stopped the motors.");
  } else if (stop_.raised()) {
    stop();
    report.end = LegEnd::kStopped;
  } else {
    log::info("The EV3 has restarted, or a message was lost. Connecting again.");
    reconnect();
    report.end = LegEnd::kInterrupted;
  }
  return report;
}

void Driver::stop() {
  // Without a sound link there is nothing to do: each motor was started for at most the rest of its command.
  if (!roll_call_) return;
  try {
    if (ask(stop_command())) return;
  } catch (const Error& error) {
    log::info(error.what());
  }
  roll_call_.reset();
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
  // Of the two counters, either counts each press once, whichever kind of touch sensor it is.
  constexpr Variable kBumps = global(Type::kFloat, 0);
  constexpr Variable kCentre = global(Type::k8, 4);
  Assembler code;
  code.emit(Op::kGetBumps, {kLayer, kRunPort, kBumps});
  forget_run_button(code, kCentre);
  const std::optional<Reply> reply = ask_or_reconnect({.code = code.code(), .globals = kCentre.offset + 1});
  return reply && (reply->real(kBumps) >= 1 || reply->integer(kCentre) != 0);
}

}  // namespace ttt::hal::ev3
