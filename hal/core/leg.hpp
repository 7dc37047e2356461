#pragma once

// These types say what a device is asked to do and what it answers. Everything in hal/core/ is C++14 without the
// standard library, because the Uno's firmware compiles it too.

#include <stdint.h>

namespace ttt {
namespace hal {

/// A motor is an index into the arrays below. The first two motors are the axes.
enum Motor : uint8_t { kX, kY, kPliers };
constexpr uint8_t kAxisCount = 2;
constexpr uint8_t kMotorCount = 3;
constexpr Motor kAxes[kAxisCount] = {kX, kY};

/// The tuning says how one robot is built. A device that does not look on the move gets the same one for every leg, so
/// a slow link need only send changes.
struct Tuning {
  /// Unless reversed, a motor's forward direction moves its axis away from home, or opens the pliers.
  bool reversed[kMotorCount] = {false, false, false};
  uint8_t power_percent[kMotorCount] = {100, 100, 100};
  /// A switch counts as changed once it has read the same for this long.
  uint8_t debounce_ms = 6;
  /// This many readings are averaged with the lamp on. Half as many are taken in the dark before, and again after.
  uint8_t samples = 12;
  /// This is taken off a peg time that began with a standing start, to make it comparable with the others.
  uint8_t start_lag_ms = 30;
  /// A travelling axis that meets no edge for this long has stalled.
  uint16_t peg_timeout_ms = 600;
  /// A braked axis is at rest after this long.
  uint16_t settle_ms = 150;
  uint16_t stroke_ms = 400;
  /// The lamp takes this long to warm up, and to cool down.
  uint16_t lamp_ms = 50;
  /// The sensor has a light of its own that stays on. A look then leaves the pliers alone, its signal is the brightness
  /// of the lit readings, and its unrest is 0.
  bool own_light = false;
};

struct Step {
  enum class Kind : uint8_t {
    /// Drives each axis towards home until it has met no edge for `time_ms`, and then out to the peg numbered `pegs`.
    /// The first is 0, so that takes 2 * pegs + 1 edges. An axis whose `pegs` is negative stays where it is.
    kHome,
    /// Drives both axes at once by `pegs`, which is negative towards home. Each brakes at the leading edge of its last
    /// peg. The next step may begin before they are at rest, so that an axis rolls on; it turns round only from rest.
    /// With `look`, the light is read at the end point, on the move or after stopping, as the device is able.
    kTravel,
    /// With the axes at rest, drives the pliers for a stroke. The next step may begin after `time_ms`.
    kOpen,
    kClose,
    /// Waits until everything is at rest, and then for `time_ms`.
    kWait,
  };

  Kind kind = Kind::kWait;
  int8_t pegs[kAxisCount] = {0, 0};
  bool look = false;
  uint16_t time_ms = 0;
};

constexpr uint8_t kMostSteps = 16;
constexpr uint8_t kMostLooks = 12;

/// A leg is a short list of steps that a device runs alone. It begins and ends at rest, and needs nothing of earlier
/// legs.
struct Leg {
  Tuning tuning;
  /// This says where each axis rests, as the last report gave it.
  int8_t slid[kAxisCount] = {0, 0};
  /// The device stops every motor this long after the start, whatever becomes of the host.
  uint16_t deadline_ms = 0;
  uint8_t step_count = 0;
  Step steps[kMostSteps];

  const Step* begin() const { return steps; }
  const Step* end() const { return steps + step_count; }
};

/// A look is one reading with the room's light taken out, on a scale where the sensor's whole range is about 1,023.
struct LightReading {
  /// This is how much brighter it was with the lamp on than the mean of the dark readings before and after.
  int16_t signal = 0;
  /// This is how far apart those two dark readings were. It is large when the room's light changed meanwhile.
  int16_t unrest = 0;
};

enum class LegEnd : uint8_t {
  kDone,
  kStalled,      ///< `axis` met no edge within peg_timeout_ms.
  kPushed,       ///< `axis` moved at rest, reached another peg while braked, or did not fit `slid` at the start.
  kDeadline,     ///< The leg ran out of time.
  kStopped,      ///< The host asked for a stop.
  kInterrupted,  ///< The device restarted, lost the host for a while or had its own button pressed, and is ready again.
};

/// A switch cannot reveal a missed or a false peg, but the time between pegs can. The way to the end stop is not timed.
/// A time of 0 means that none was measured.
struct PegTimes {
  /// These run from one press, or from a standing start less start_lag_ms, to the press of the next peg.
  uint16_t shortest_ms = 0;
  uint16_t longest_ms = 0;
  /// This is the longest time from a standing start to the press of the peg that the axis had slid off, or of the first
  /// peg after the end stop.
  uint16_t regain_ms = 0;
};

struct AxisReport {
  /// This counts edges beyond the last peg aimed for, signed as `pegs` is: 0 on it, 1 or -1 just off it.
  int8_t slid = 0;
  /// The switch is in this state at the end of the leg.
  bool pressed = false;
  /// This counts edges from the peg that was aimed for before the leg's last homing step to the end stop.
  uint8_t homing_edges = 0;
  PegTimes times;
};

struct LegReport {
  LegEnd end = LegEnd::kDone;
  /// This names the axis that stalled or was pushed.
  Motor axis = kX;
  AxisReport axes[kAxisCount];
  /// There is one look for each step that asks for it, in order, if the leg is done.
  uint8_t look_count = 0;
  LightReading looks[kMostLooks];
};

}  // namespace hal
}  // namespace ttt
