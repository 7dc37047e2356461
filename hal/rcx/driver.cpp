#include "hal/rcx/driver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/log.hpp"
#include "hal/error_codes.hpp"
#include "hal/rcx/error_codes.hpp"
#include "hal/rcx/leg_monitor.hpp"
#include "hal/rcx/move_monitor.hpp"
#include "hal/rcx/move_tasks.hpp"

namespace ttt::hal::rcx {
namespace {

/// The brick cuts its motors at 6.7 V, and running them takes a few tenths off the battery.
constexpr double kFlatVolts = 7.2;
constexpr int kRunPollsBetweenProgramChecks = 4;

}  // namespace

DeviceStatus Driver::connect() {
  if (!link_.synchronised()) installer_.forget_program();
  if (!is_as_left()) {
    firmware_ = require_firmware();
    take_control();
  }
  const double volts = require_battery();
  installer_.ensure_installed();
  presses_ = link_.get(kPresses);
  left_idle_ = true;
  return {.description = "RCX, firmware " + firmware_, .battery_volts = volts, .looks_on_the_move = false};
}

// Under our program, the buttons cannot start a motor. New firmware selects another program, and the ROM alone is
// silent.
bool Driver::is_as_left() {
  if (!std::exchange(left_idle_, false) || !link_.synchronised()) return false;
  const std::optional<Bytes> program = link_.try_to_ask({kGetValue, kProgram, 0}, 2);
  return program && word_at(*program, 0) == kProgramSlot;
}

std::string Driver::require_firmware() {
  // The reply has two big-endian numbers for the ROM, and then two for the firmware: 3 and 0x0009 for 1.0, or 3 and
  // 0x0208 for 2.0.
  const Bytes versions = link_.ask({kGetVersions, 1, 3, 5, 7, 11}, 8);
  if (word_at(versions, 4) == 0 && word_at(versions, 6) == 0) {
    installer_.forget_program();
    throw fault(codes::kNoFirmware, "The RCX has no firmware; it loses it when its batteries are out.",
                "Load LEGO's firmware 1.0 or 2.0 with `nqc -firmware firm0309.lgo`, then press Run again.");
  }
  return versions[6] < 2 ? "1.0" : "2.0";
}

double Driver::require_battery() {
  const double volts = static_cast<std::uint16_t>(word_at(link_.ask({kGetBattery}, 2), 0)) / 1000.0;
  if (volts >= kFlatVolts) return volts;
  throw fault(codes::kBatteryFlat,
              fmt::format("The RCX's batteries have only {:.1f} V, and a turn needs {:.1f} V.", volts, kFlatVolts),
              "Switch it off and fit six fresh AA cells within a minute, so that it keeps its firmware.");
}

void Driver::take_control() {
  link_.halt();
  link_.ask({kSelectProgram, kProgramSlot});
}

void Driver::update(Variable variable, int value) {
  if (const auto found = known_values_.find(variable); found != known_values_.end() && found->second == value) return;
  link_.set(variable, value);
  known_values_[variable] = value;
}

bool Driver::identified_anew() {
  return std::exchange(identify_runs_, installer_.identify_runs()) != installer_.identify_runs();
}

LegReport Driver::drive(const Leg& leg) {
  if (stop_.raised()) return {.end = LegEnd::kStopped};
  if (!link_.synchronised()) connect();
  if (!installer_.ensure_installed(make_program(leg.tuning))) return {.end = LegEnd::kStopped};
  if (identified_anew()) known_values_ = {{variables_of(kX).to_go, 0}, {variables_of(kY).to_go, 0}};
  for (const Motor axis : kAxes) {
    update(variables_of(axis).to_go, -leg.slid[axis]);
    known_values_.erase(variables_of(axis).to_go);
  }

  const bool was_idle = std::exchange(left_idle_, false);
  LegReport report = LegMonitor(link_, clock_, stop_, leg, installer_.loop_ms()).run();
  left_idle_ = was_idle && report.end == LegEnd::kDone;
  for (LightReading& look : report.looks) {
    if (leg.tuning.own_light) look.unrest = 0;
  }
  if (report.end == LegEnd::kDone) {
    for (const Motor axis : kAxes) known_values_[variables_of(axis).to_go] = -report.axes[axis].slid;
  } else if (report.end == LegEnd::kInterrupted) {
    installer_.forget_program();
    take_control();
  } else if (report.end == LegEnd::kStalled) {
    require_battery();  // A brick that has cut its motors looks like a jam.
  } else if (report.end != LegEnd::kPushed) {
    link_.halt();
  }
  return report;
}

MoveReport Driver::move(const Move& move) {
  if (stop_.raised()) return {.end = LegEnd::kStopped};
  if (!link_.synchronised()) connect();
  if (!installer_.ensure_installed(moves::program())) return {.end = LegEnd::kStopped};
  if (const double loop_ms = installer_.loop_ms(); loop_ms > moves::kLongestLoopMs) {
    installer_.forget_program();
    throw fault(
        codes::kDeviceTooSlow,
        fmt::format("This RCX takes {:.1f} ms for an instruction, and can time a move only at {:.1f} ms or less.",
                    loop_ms / 2, moves::kLongestLoopMs / 2),
        "Load its other firmware: 1.0 is the quicker of the two.");
  }
  if (identified_anew()) known_values_ = moves::values_after_move();
  const moves::Packing packing(move, installer_.loop_ms());
  for (const auto& [variable, value] : packing.settings()) update(variable, value);

  // Whatever cuts the move short leaves the variables unknown.
  std::map<Variable, int> known = std::exchange(known_values_, {});
  const bool was_idle = std::exchange(left_idle_, false);
  const MoveReport report = moves::Monitor(link_, clock_, stop_, move, packing).run();
  left_idle_ = was_idle && report.end == LegEnd::kDone;
  if (report.end == LegEnd::kDone) {
    known_values_ = moves::values_after_move();
    if (move.work == Move::Work::kLook) {
      for (const Variable overwritten : moves::kSamples) known.erase(overwritten);
    }
    known_values_.merge(known);
    // A brick that has cut its motors looks like a jam.
    const auto met_none = [&](Motor axis) {
      return move.axes[axis].edges > 0 && report.axes[axis].edges == 0 && move.axes[axis].edges != kUntilEndStop;
    };
    if (std::ranges::any_of(kAxes, met_none)) require_battery();
  } else if (report.end == LegEnd::kInterrupted) {
    installer_.forget_program();
    take_control();
  } else {
    link_.halt();
  }
  return report;
}

void Driver::stop() {
  left_idle_ = false;
  if (!link_.synchronised()) installer_.forget_program();
  try {
    link_.halt();
  } catch (const Error& error) {
    log::debug(fmt::format("The RCX could not be told to stop. {}", error.what()));
  }
}

void Driver::play(Sound sound) {
  if (!link_.synchronised()) connect();
  // The brick queues its notes.
  for (const Note note : tune(sound)) {
    link_.ask({kPlayTone, low(note.hertz), high(note.hertz), low(note.length_ms / kWaitTickMs)});
  }
}

bool Driver::run_pressed() {
  if (!presses_ || !link_.synchronised()) connect();
  // After a press of Prgm, Run would start another program.
  if (++run_polls_ == kRunPollsBetweenProgramChecks) {
    run_polls_ = 0;
    if (link_.get(kProgram, 0) != kProgramSlot) take_control();
    installer_.ensure_installed();
  }
  const int presses = link_.get(kPresses);
  return std::exchange(presses_, presses) != presses;
}

}  // namespace ttt::hal::rcx
