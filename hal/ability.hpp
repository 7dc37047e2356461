#pragma once

#include <string_view>

namespace ttt::hal {

/// Something that a mechanism may need and that not every device can do. The built-in device can do everything.
struct Ability {
  /// These words follow "can" or "cannot".
  std::string_view in_words;

  bool operator==(const Ability&) const = default;
};

/// The device runs legs, and moves whose axes have power. Any device runs a move that only works the pliers or looks.
inline constexpr Ability kCountPegs{"count pegs with touch sensors"};
/// The device runs rotations.
inline constexpr Ability kCountDegrees{"count the degrees that its motors turn"};
/// The device runs moves whose axes have `pulses`.
inline constexpr Ability kSendPulses{"time the pulses of stepping motors"};
/// A lamp can share the cable of the pliers' motor.
inline constexpr Ability kLightLamp{"light a lamp on the pliers' cable"};

}  // namespace ttt::hal
