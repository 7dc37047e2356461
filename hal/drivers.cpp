#include "hal/drivers.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "hal/ev3/driver.hpp"
#include "hal/rcx/driver.hpp"
#include "hal/uno/driver.hpp"

namespace ttt::hal {

std::unique_ptr<Device> make_driver(std::string_view device, [[maybe_unused]] Transport& transport,
                                    [[maybe_unused]] Clock& clock, [[maybe_unused]] const StopFlag& stop) {
  // RCX
  if (device == "rcx") return std::make_unique<rcx::Driver>(transport, clock, stop);

  // EV3
  if (device == "ev3") return std::make_unique<ev3::Driver>(transport, clock, stop);

  // Uno
  if (device == "uno") return std::make_unique<uno::Driver>(transport, clock, stop);

  throw bad_input("unknown_device", fmt::format("There is no device {}.", quote(device)), "Use rcx, ev3 or uno.");
}

}  // namespace ttt::hal
