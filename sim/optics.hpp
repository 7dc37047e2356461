#pragma once

#include <optional>

#include "base/random.hpp"
#include "sim/pieces.hpp"
#include "sim/spec.hpp"

namespace ttt::sim {

/// A round patch where only a share of the room's light arrives.
struct Shadow {
  Point centre;
  double radius_mm = 40;
  double light_left = 0.2;
};

/// The state of the light that faults and people can change.
struct Lighting {
  /// The room's light, as a multiple of LightSpec::room.
  double room = 1;
  std::optional<Shadow> shadow;
  /// The sensor's gain. 0 is an unplugged sensor, which reads 1023.
  double gain = 1;
  bool lamp_broken = false;
  /// How far the robot's pieces have faded towards the baseplate's grey, from 0 to 1.
  double dullness = 0;
};

/// Returns one raw reading of the light sensor over `spot`. `lamp` is the lamp's brightness, from 0 to about 1.
[[nodiscard]] int read_light(const PlantSpec& spec, const Pieces& pieces, const Lighting& lighting, Point spot,
                             double lamp, Random& random);

}  // namespace ttt::sim
