#pragma once

#include <array>

#include "hal/core/move.hpp"

// A rotation is what a move is for motors that count their own degrees. The encoder is on the motor, so it knows
// nothing of a belt that slips, of backlash or of a carriage that is pushed.
namespace ttt::hal {

/// A motor has arrived once it has no more than this far to go.
constexpr int kArrivedDegrees = 1;

/// The motor turns one way only, slows down as it nears its goal, and brakes. It never turns back after overshooting,
/// so the backlash stays on a known side. To find an end stop, ask for more degrees than the rail has, at a low power.
struct AxisRotation {
  /// This is positive for the motor's forward direction. An axis with none stays braked.
  int degrees = 0;
  /// The motor never gets more power than this, which has no sign.
  int power_percent = 100;
  /// The motor is expected to run on for this long at its present speed when it is braked. A little too much is safe.
  int coast_ms = 50;
};

/// Both axes start together. Once both have braked, the device goes on as for the move `then`.
struct Rotation {
  std::array<AxisRotation, kAxisCount> axes{};
  /// A motor that gets no further for this long has stalled, and brakes. The other one carries on.
  int stall_ms = 200;
  /// No axis of this move has power. Its `deadline_ms` counts from the start of the whole rotation. After a stall the
  /// device still waits for `settle_ms`, but leaves out the work.
  Move then;
};

struct AxisCount {
  /// The motor has turned this far from the start of the rotation to its end.
  int degrees = 0;
  /// The encoder reads this at the end. Its zero means nothing, but stays the same until the next connect() or
  /// kInterrupted, so it also shows what the motor did between two rotations.
  int count = 0;
  bool stalled = false;
};

struct RotationReport {
  std::array<AxisCount, kAxisCount> axes{};
  /// This has the means of a look, and the `end` of the whole rotation, which is kStalled if either motor stalled.
  /// After kInterrupted the counts mean nothing.
  MoveReport then;
};

}  // namespace ttt::hal
