#pragma once

#include <optional>
#include <string>

#include "hal/core/leg.hpp"
#include "hal/core/move.hpp"
#include "hal/rotation.hpp"
#include "hal/sound.hpp"

namespace ttt::hal {

struct DeviceStatus {
  /// A description for people, such as "RCX, firmware 2.0".
  std::string description;
  /// This is empty if the device cannot measure its battery.
  std::optional<double> battery_volts;
  /// These give the largest leg that the device takes, which has at least 4 steps and 1 look.
  int most_steps = kMostSteps;
  int most_looks = kMostLooks;
  /// This is false for a device that brings the head to rest for every look of a leg.
  bool looks_on_the_move = true;
  /// The last leg of this program ran to its end, with the pliers opened and not shut since. No driver sets this.
  bool left_open = false;
};

/// The small computer on the robot. It counts switch edges itself, because the link is slower than a peg.
///
/// Every call returns in bounded time. A device that cannot be reached throws a fault, such as `link_lost`, and is
/// tried afresh by the next connect(). A driver is given a StopFlag: while that is raised, a running leg or move ends
/// as kStopped within 500 ms, and a new one does not start.
class Device {
 public:
  virtual ~Device() = default;

  /// Begins every turn: makes or checks the link, and leaves the motors stopped. It is quick when all is well. Throws
  /// the fault `battery_flat` if the battery cannot finish a turn.
  virtual DeviceStatus connect() = 0;

  /// Runs a leg at most once, and returns with the motors stopped. They stop by the leg's deadline at the latest, so
  /// a dead host cannot leave one running.
  [[nodiscard]] virtual LegReport drive(const Leg& leg) = 0;

  /// Runs a move, with the same promises as drive().
  [[nodiscard]] virtual MoveReport move(const Move& move) = 0;

  /// Runs a rotation, with the same promises as drive(). A device without kCountDegrees throws `unsuited_device`.
  [[nodiscard]] virtual RotationReport rotate(const Rotation& rotation);

  /// Stops every motor, if the device can be reached. It never throws.
  virtual void stop() = 0;

  /// Plays tune(sound). It need not wait for the tune to end, if the device plays on by itself.
  virtual void play(Sound sound) = 0;

  /// Returns whether the robot's Run button was pressed since the last call. Presses before connect() or during a leg
  /// do not count.
  [[nodiscard]] virtual bool run_pressed() = 0;
};

/// Returns "X" or "Y".
[[nodiscard]] inline const char* axis_name(Motor axis) { return axis == kX ? "X" : "Y"; }

}  // namespace ttt::hal
