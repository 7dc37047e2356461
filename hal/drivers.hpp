#pragma once

#include <memory>
#include <string_view>

#include "base/stop.hpp"
#include "hal/clock.hpp"
#include "hal/device.hpp"
#include "hal/link/transport.hpp"

namespace ttt::hal {

/// The driver for "rcx", "ev3" or "uno". It does not touch the transport before connect(). Throws `unknown_device`.
[[nodiscard]] std::unique_ptr<Device> make_driver(std::string_view device, Transport& transport, Clock& clock,
                                                  const StopFlag& stop);

}  // namespace ttt::hal
