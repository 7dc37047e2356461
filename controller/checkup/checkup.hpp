#pragma once

#include "base/checkup.hpp"
#include "hal/device.hpp"

namespace ttt::controller {

/// Runs the checks "link" and "battery". Returns whether the device is fit to be used.
bool check_device(Checkup& checkup, hal::Device& device);

}  // namespace ttt::controller
