#include "hal/spike/kind.hpp"

#include "hal/spike/driver.hpp"

namespace ttt::hal::spike {

const DeviceKind& kind() {
  static const DeviceKind kKind{
      .name = "spike",
      .in_words = "a SPIKE Prime hub",
      .make_driver = construct_driver<Driver>,
      .abilities = {kCountDegrees},
      // The second id is the Robot Inventor hub, which can be given the same firmware.
      .usb_ids = {{0x0694, 0x0009}, {0x0694, 0x0010}},
      .downloads_program = true,
      .link_corrects_errors = true,
  };
  return kKind;
}

}  // namespace ttt::hal::spike
