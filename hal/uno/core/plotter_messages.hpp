#pragma once

#include "hal/core/move.hpp"
#include "hal/uno/core/endpoint.hpp"
#include "hal/uno/core/serialize.hpp"

namespace ttt {
namespace hal {
namespace uno {

/// Raise the version with any change to this file's tags or layouts.
constexpr Identity kPlotter = {"plotter", 3};
/// This version has the commands up to kReadBattery, unchanged.
constexpr uint8_t kFirstPlotterVersion = 1;
/// These versions added the commands up to kPollMove, and then kStartPulsedMove.
constexpr uint8_t kVersionWithMoves = 2;
constexpr uint8_t kVersionWithPulses = 3;

enum PlotterCommand : uint8_t {
  kStartLeg = kFirstCommand,  ///< It takes a Leg.
  kPollLeg,                   ///< Its reply is empty while the leg runs, and then holds the LegReport.
  kStopLeg,                   ///< It stops a move too.
  kPlayTune,                  ///< It takes a Tune.
  kTakeRun,                   ///< It returns a RunButton, and forgets the press.
  kReadBattery,               ///< It returns a Battery.
  kStartOwnLightLeg,          ///< It takes an OwnLightLeg.
  kStartMove,                 ///< It takes a Move.
  kPollMove,                  ///< Its reply is empty while the move runs, and then holds the MoveReport.
  kStartPulsedMove,           ///< It takes a PulsedMove.
};

/// This has a leg's layout, in which Tuning::own_light has no place.
struct OwnLightLeg : Leg {
  OwnLightLeg() { tuning.own_light = true; }
};

/// This has a move's layout, followed by the pulses of each axis.
struct PulsedMove : Move {};

struct Tone {
  uint16_t hertz = 0;
  uint16_t length_ms = 0;
};

constexpr uint8_t kMostTones = 4;
constexpr uint16_t kLowestHertz = 30;

struct Tune {
  uint8_t count = 0;
  Tone tones[kMostTones];
};

struct RunButton {
  bool pressed = false;
};

struct Battery {
  uint16_t millivolts = 0;
};

template <typename Io>
void serialize(Io& io, Tuning& tuning) {
  for (uint8_t motor = 0; motor < kMotorCount; ++motor) {
    io(tuning.reversed[motor], tuning.power_percent[motor]);
    io.require(tuning.power_percent[motor] <= 100);
  }
  io(tuning.debounce_ms, tuning.samples, tuning.start_lag_ms);
  io(tuning.peg_timeout_ms, tuning.settle_ms, tuning.stroke_ms, tuning.lamp_ms);
}

template <typename Io>
void serialize(Io& io, Leg& leg) {
  serialize(io, leg.tuning);
  io(leg.slid[kX], leg.slid[kY], leg.deadline_ms, leg.step_count);
  for (uint8_t index = 0; index < leg.step_count && io.require(index < kMostSteps); ++index) {
    Step& step = leg.steps[index];
    io(step.kind, step.pegs[kX], step.pegs[kY], step.look, step.time_ms);
    io.require(step.kind <= Step::Kind::kWait);
  }
}

template <typename Io>
void serialize(Io& io, LegReport& report) {
  io(report.end, report.axis);
  io.require(report.end <= LegEnd::kInterrupted && report.axis < kAxisCount);
  for (AxisReport& axis : report.axes) {
    io(axis.slid, axis.pressed, axis.homing_edges);
    io(axis.times.shortest_ms, axis.times.longest_ms, axis.times.regain_ms);
  }
  io(report.look_count);
  for (uint8_t index = 0; index < report.look_count && io.require(index < kMostLooks); ++index) {
    io(report.looks[index].signal, report.looks[index].unrest);
  }
}

template <typename Io>
void serialize(Io& io, Move& move) {
  for (AxisMove& axis : move.axes) {
    io(axis.power_percent, axis.slow_percent, axis.edges, axis.limit_ms, axis.run_on_ms, axis.slow_ms);
    io.require(axis.power_percent >= -100 && axis.power_percent <= 100 && axis.slow_percent <= 100);
  }
  io(move.hold_off_ms, move.settle_ms, move.work, move.pliers_percent, move.work_ms, move.samples, move.deadline_ms);
  io.require(move.work <= Move::Work::kLook && move.pliers_percent >= -100 && move.pliers_percent <= 100);
}

template <typename Io>
void serialize(Io& io, PulsedMove& move) {
  serialize(io, static_cast<Move&>(move));
  for (AxisMove& axis : move.axes) io(axis.pulses, axis.rest_ms);
}

template <typename Io>
void serialize(Io& io, MoveReport& report) {
  io(report.end);
  io.require(report.end == LegEnd::kDone || (report.end >= LegEnd::kDeadline && report.end <= LegEnd::kInterrupted));
  for (AxisTrace& axis : report.axes) {
    io(axis.edges, axis.pressed, axis.first_ms, axis.counted_ms, axis.last_ms, axis.bounce_ms);
  }
  io(report.before, report.lit, report.after);
}

template <typename Io>
void serialize(Io& io, Tune& tune) {
  io(tune.count);
  for (uint8_t index = 0; index < tune.count && io.require(index < kMostTones); ++index) {
    io(tune.tones[index].hertz, tune.tones[index].length_ms);
    io.require(tune.tones[index].hertz >= kLowestHertz);
  }
}

template <typename Io>
void serialize(Io& io, RunButton& button) {
  io(button.pressed);
}

template <typename Io>
void serialize(Io& io, Battery& battery) {
  io(battery.millivolts);
}

}  // namespace uno
}  // namespace hal
}  // namespace ttt
