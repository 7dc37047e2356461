#pragma once

#include <string>

#include "sim/plant.hpp"
#include "sim/plant_file.hpp"

namespace ttt::test {

/// Builds a plant from the lines that follow [plant] in a file, so that a test covers the key as well as the physics.
inline sim::Plant plant_of(const std::string& keys) { return {sim::parse_plant("[plant]\n" + keys, "test"), 1}; }

inline void run(sim::Plant& plant, int milliseconds) {
  while (milliseconds-- > 0) plant.tick();
}

/// Drives a motor for a time, then brakes it and waits until everything is at rest.
inline void pulse(sim::Plant& plant, hal::Motor motor, double power, int milliseconds) {
  plant.drive(motor, {power});
  run(plant, milliseconds);
  plant.drive(motor, {});
  run(plant, 800);
}

}  // namespace ttt::test
