#include "hal/device.hpp"

#include "base/error.hpp"
#include "hal/error_codes.hpp"

namespace ttt::hal {

RotationReport Device::rotate(const Rotation& /*rotation*/) {
  throw fault(codes::kUnsuitedDevice, "This device cannot count the degrees that its motors turn.",
              "Set `mechanism` in the config to what the robot has.");
}

}  // namespace ttt::hal
