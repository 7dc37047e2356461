#pragma once

#include "controller/config/config.hpp"

namespace ttt::rig {

/// Returns the config of somebody who names a device or an emulation and gives no file. It has the first mechanism that
/// the device can drive, and the sensor's own light if the device cannot light a lamp. It names no device itself.
[[nodiscard]] controller::Config usual_config(std::string_view device);

/// Throws `unsuited_device` if the config's device, real or emulated, cannot drive its mechanism or light its lamp.
void require_suitable_device(const controller::Config& config);

/// Returns the names of the emulations that can drive the config's robot, with either sensor.
[[nodiscard]] std::vector<std::string> suitable_emulations(const controller::Config& config);

}  // namespace ttt::rig
