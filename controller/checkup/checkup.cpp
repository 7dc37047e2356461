#include "controller/checkup/checkup.hpp"

#include <fmt/core.h>

#include "base/error_codes.hpp"
#include "hal/error_codes.hpp"

namespace ttt::controller {

bool check_device(Checkup& checkup, hal::Device& device) {
  hal::DeviceStatus status;
  try {
    status = device.connect();
  } catch (const Error& error) {
    if (error.error_code() == codes::kStopped) throw;
    const bool flat = error.error_code() == codes::kBatteryFlat;
    if (flat) checkup.pass("link", "The device answers.");
    checkup.fail(flat ? "battery" : "link", error);
    return false;
  }
  checkup.pass("link", fmt::format("Connected: {}.", status.description));
  if (status.battery_volts) {
    checkup.pass("battery", fmt::format("{:.1f} V.", *status.battery_volts));
  } else {
    checkup.skip("battery", "This device cannot measure it.");
  }
  return true;
}

}  // namespace ttt::controller
