#pragma once

#include "controller/config/config.hpp"
#include "sim/spec.hpp"

namespace ttt::rig {

/// The simulated robot that is built as a config describes.
[[nodiscard]] sim::PlantSpec plant_spec(const controller::Config& config);

}  // namespace ttt::rig
