#pragma once

#include <memory>
#include <string>

#include "hal/device_kind.hpp"
#include "hal/link/transport.hpp"

namespace ttt::hal {

/// Returns the port at `path`, for the driver of `device`. Nothing is touched before open(),
/// which looks afresh at what is there, so a device may be plugged in late or plugged in again. While it is open, no
/// other ttt can open it.
///
/// open() throws the faults `port_missing`, `port_busy`, `port_denied`, `wrong_device` and `port_failed`.
[[nodiscard]] std::unique_ptr<Transport> make_port(std::string path, const DeviceKind& device);

}  // namespace ttt::hal
