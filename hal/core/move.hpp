#pragma once

// A move is the other thing that a device can be asked to do. Where a leg takes the head past many pegs and judges them
// on the device, a move takes it to one place and leaves all judgement to the host.

#include "hal/core/leg.hpp"

namespace ttt {
namespace hal {

/// An axis that is given this many edges drives on until it has met none for `limit_ms`, which finds an end stop.
constexpr uint8_t kUntilEndStop = 255;
constexpr uint8_t kMostSamples = 60;
/// Every device can keep to a `run_on_ms` that is this long or longer.
constexpr uint8_t kLeastRunOnMs = 40;
/// Every device can time two edges that are this far apart.
constexpr uint8_t kLeastEdgeGapMs = 45;

/// The motor runs at `power_percent` until its switch has changed `edges` times, and for `run_on_ms` more. Then it runs
/// at `slow_percent` for `slow_ms`, and brakes. Once it has braked, it stays braked.
struct AxisMove {
  /// This is the power at the motor's terminals, negative for reverse. An axis with none stays braked.
  int8_t power_percent = 0;
  /// This has no sign, since the direction stays the same.
  uint8_t slow_percent = 0;
  uint8_t edges = 0;
  /// The motor brakes if its edges have not all come this long after it started.
  uint16_t limit_ms = 0;
  uint16_t run_on_ms = 0;
  uint16_t slow_ms = 0;
  /// If this is above 0, the motor does none of that. It gets so many pulses of `run_on_ms`, and brakes for `rest_ms`
  /// after each. Only a device with kSendPulses is asked to.
  uint16_t pulses = 0;
  uint16_t rest_ms = 0;
};

/// Both axes start together. `settle_ms` after the last has braked, the device does the work. It counts the edges of
/// both switches from start to end, whether or not their motors run.
struct Move {
  enum class Work : uint8_t {
    kNone,
    /// Drives the pliers at `pliers_percent` for `work_ms`.
    kStroke,
    /// Takes half of `samples`, drives the pliers to light the lamp, waits for `work_ms`, takes all of `samples`, stops
    /// the pliers, waits for `work_ms` and takes half again. With a `pliers_percent` of 0, the sensor's own light is
    /// on.
    kLook,
  };

  AxisMove axes[kAxisCount];
  /// A change of a switch counts at once, and the switch is then ignored for at least this long.
  uint8_t hold_off_ms = 20;
  uint16_t settle_ms = 0;
  Work work = Work::kNone;
  /// This is the power at the motor's terminals, negative for reverse.
  int8_t pliers_percent = 0;
  uint16_t work_ms = 0;
  uint8_t samples = 12;
  /// The device stops every motor this long after the start, whatever becomes of the host.
  uint16_t deadline_ms = 0;
};

/// What one switch did during a move. Times count from the start of that axis's motor, and each driver takes its
/// device's usual delay out of them. The time of an edge that never came is 0, as are all those of an axis with no
/// power.
struct AxisTrace {
  uint8_t edges = 0;
  /// The switch is in this state at the end of the move.
  bool pressed = false;
  uint16_t first_ms = 0;
  /// This is the time of the edge numbered AxisMove::edges.
  uint16_t counted_ms = 0;
  uint16_t last_ms = 0;
  /// The contact chattered for up to this long after an edge. It is 0 on a device that cannot see that.
  uint8_t bounce_ms = 0;
};

/// A look's three means are in this many parts of a count.
constexpr int16_t kPartsOfCount = 16;

struct MoveReport {
  /// A move is never kStalled or kPushed, because the host finds that out from the traces.
  LegEnd end = LegEnd::kDone;
  AxisTrace axes[kAxisCount];
  /// These are a look's mean brightnesses, from 0 in the dark to 1,023 counts.
  int16_t before = 0;
  int16_t lit = 0;
  int16_t after = 0;
};

}  // namespace hal
}  // namespace ttt
