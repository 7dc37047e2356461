#include "hal/ev3/kind.hpp"

#include "hal/ev3/driver.hpp"

namespace ttt::hal::ev3 {

const DeviceKind& kind() {
  static const DeviceKind kKind{
      .name = "ev3",
      .in_words = "an EV3",
      .make_driver = construct_driver<Driver>,
      .abilities = {kCountPegs, kCountDegrees, kLightLamp},
      .usb_ids = {{0x0694, 0x0005}},
      .usb_node = Transport::Kind::kHidraw,
      .usb_description = "LEGO EV3",
      .port_prefix = "/dev/rfcomm",
      .link_corrects_errors = true,
  };
  return kKind;
}

}  // namespace ttt::hal::ev3
