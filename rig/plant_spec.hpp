#pragma once

#include "controller/config/config.hpp"
#include "sim/spec.hpp"

namespace ttt::rig {

/// Returns the description of a simulated robot that is built as the config says.
[[nodiscard]] sim::PlantSpec plant_spec(const controller::Config& config);

}  // namespace ttt::rig
