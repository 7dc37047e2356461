#pragma once

#include "controller/config/config.hpp"
#include "sim/spec.hpp"

namespace ttt::rig {

/// Returns the truth about the simulated robot. If the config names a plant file, all of it comes from there; that file
/// may also be another config. Otherwise the robot is built as this config says.
[[nodiscard]] sim::PlantSpec plant_spec(const controller::Config& config);

}  // namespace ttt::rig
