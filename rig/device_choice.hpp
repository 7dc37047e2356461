#pragma once

#include "controller/config/config.hpp"

namespace ttt::rig {

/// Throws `unsuited_device` if the config's device, real or emulated, cannot drive its mechanism or light its lamp.
void require_suitable_device(const controller::Config& config);

/// Returns the names of the emulations that can drive the config's robot, with either sensor.
[[nodiscard]] std::vector<std::string> suitable_emulations(const controller::Config& config);

}  // namespace ttt::rig
